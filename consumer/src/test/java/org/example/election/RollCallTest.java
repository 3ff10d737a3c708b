package org.example.election;

import static dev.hustings.faults.Faults.deadLink;
import static dev.hustings.faults.Faults.duplicate;
import static dev.hustings.topology.Topology.complete;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.Election;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Network;
import dev.hustings.testkit.HustingsTestKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RollCallTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.onActors();

    @Test
    void electsTheLargestId() {
        KIT.start(RollCall.ALGORITHM, complete(4)).expectLeader(4).knownToAll().withMessages(12);
    }

    @Test
    void isRightOnEveryScheduleWithoutFaults() {
        var verdict = Checker.of(Scenario.of(RollCall.ALGORITHM, complete(3))).run();

        assertEquals(Verdict.Kind.VERIFIED, verdict.kind());
    }

    @Test
    void aRepeatedCallGivesTwoLeaders() {
        var network = Network.of(RollCall.ALGORITHM, complete(3)).withIds(1, 2, 3);

        var run = KIT.start(
                Scenario.of(network, deadLink(0, 2), duplicate(Links.between(0, 1)), duplicate(Links.between(1, 2))));

        run.expectViolated(Election.UNIQUENESS);
    }

    @Test
    void aFailedExpectationTellsTheSteps() {
        var run = KIT.start(RollCall.ALGORITHM, complete(3), deadLink(0, 1));

        String told = assertThrows(AssertionError.class, run::expectOneLeader).getMessage();

        assertTrue(told.contains("stalled") && told.contains("Call") && told.contains(".jsonl"), told);
    }
}
