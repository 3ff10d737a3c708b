package dev.hustings.examples;

import static dev.hustings.faults.Faults.partition;
import static dev.hustings.topology.Topology.complete;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.testkit.HustingsTestKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BullyTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.simulated();

    @Test
    void electsTheLargestIdWithoutFaults() {
        KIT.start(Bully.ALGORITHM, complete(5)).expectLeader(5).knownToAll();
    }

    @Test
    void isRightOnEveryScheduleWithoutFaults() {
        var verdict = Checker.of(Scenario.of(Bully.ALGORITHM, complete(3)))
                .overAllIds()
                .run();

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void electsTwiceUnderAPartition() {
        var verdict = Checker.of(Scenario.of(Bully.ALGORITHM, complete(3), partition(0)))
                .run();

        Outcome<ElectionResult> outcome = verdict.counterexample().orElseThrow().replay();
        assertThat(outcome.result().leaders()).hasSize(2);
    }

    @Test
    void theFuzzerFindsThatToo() {
        var report = Fuzzer.of(Scenario.of(Bully.ALGORITHM, complete(6)).withSeed(1))
                .alsoDrawing(FaultKind.PARTITION)
                .run(1000);

        assertThat(report.status()).isEqualTo(Status.VIOLATED);
    }
}
