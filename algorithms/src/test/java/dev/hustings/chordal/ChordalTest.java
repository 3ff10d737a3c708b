package dev.hustings.chordal;

import static dev.hustings.chordal.Chordal.chordal;
import static dev.hustings.chordal.Runs.scenario;
import static dev.hustings.chordal.Runs.startedBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Components;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChordalTest {
    @RegisterExtension
    static final HustingsTestKit kit = HustingsTestKit.simulated();

    @Test
    void electsAroundDeadLinksAndKnowsThatNobodyIsCutOff() {
        var run = kit.start(chordal(), Topology.chordalRing(16, 3, 8), Faults.deadLink(0, 1), Faults.deadLink(4, 12));

        run.expectOneLeader().knownToAll().withinMessageBound();
        assertThat(run.outcome().result().partitioned()).isFalse();
    }

    @Test
    void eachComponentElectsAndEachMemberLearnsWhoIsInIt() {
        var run = kit.start(scenario(chordal(), "ring:8", "1-2,5-6"));

        MembershipResult result = run.expectCompleted().knownToAll().outcome().result();
        assertThat(result.election().leaders()).hasSize(2);
        assertThat(result.partitioned()).isTrue();
        var learnt = (Membership) run.outputs(7).get(0);
        assertThat(learnt.partitioned()).isTrue();
        assertThat(learnt.members().offsets()).containsExactly(0, 1, 2, 7);
        assertThat(learnt.members().positions(7)).containsExactly(0, 1, 6, 7);
    }

    @Test
    void aComponentWithoutAStarterSleepsOnAndTheOnlyStarterLeads() {
        var run = kit.start(startedBy(scenario(chordal(), "ring:6", "1-2,4-5", 6, 5, 4, 1, 3, 2), 3));

        MembershipResult result = run.expectLeader(1).outcome().result();
        assertThat(result.facts())
                .containsEntry("leaders", List.of(1L))
                .containsEntry("informed", 3)
                .containsEntry("undecided", List.of("0", "1", "5"))
                .containsEntry("partitioned", true)
                .containsEntry("members", List.of(List.of("2", "3", "4")));
        assertThat(result.summary())
                .containsEntry("network", "partitioned")
                .containsEntry("members", "{2..4} under id 1");
    }

    @Test
    void namesTheMembersOfAStoredRingAsItsFileDoes() {
        var run = kit.start(startedBy(scenario(chordal(), "graph:5:0-2,2-4,4-1,1-3,3-0", "2-4,3-0"), 0));

        MembershipResult result = run.expectOneLeader().outcome().result();
        assertThat(result.facts()).containsEntry("members", List.of(List.of("0", "2")));
        assertThat(result.summary().get("members")).startsWith("{0, 2} under id");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring:1", "complete:1"})
    void aLoneProcessorElectsItselfWithoutAMessage(String topology) {
        kit.start(scenario(chordal(), topology, "", 7)).expectLeader(7).withMessages(0);
    }

    @Test
    void neverTriesALinkInsideItsKingdom() {
        // Request, Surrender, NewStatus and Termination for each of the others, of 124,750 links.
        var run = kit.start(startedBy(scenario(chordal(), "complete:500", ""), 0));

        run.expectOneLeader().withMessages(4 * 499);
    }

    @Test
    void findsADeadLinkOnlyByTryingIt() {
        var unused = kit.start(startedBy(scenario(chordal(), "complete:5", "0-2,1-4"), 0));
        var tried = kit.start(startedBy(scenario(chordal(), "complete:5", "0-1"), 0));

        assertThat(unused.expectOneLeader().outcome().traffic().failedSends()).isZero();
        assertThat(tried.expectOneLeader().outcome().traffic().failedSends()).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring:1", "ring:2", "complete:2", "ring:3", "ring:4", "ring:5", "complete:4"})
    void isRightOnEveryScheduleWithEveryOrderOfIdsAndEverySetOfDeadLinks(String topology) {
        var verdict = Checker.of(scenario(chordal(), topology, ""))
                .overAllIds()
                .overDeadLinks(6)
                .run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @ParameterizedTest
    @MethodSource("dev.hustings.chordal.Runs#families")
    void survivesTheFuzzer(Topology topology) {
        var report = Fuzzer.of(Scenario.of(chordal(), topology).withSeed(1)).run(200);

        assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
        assertThat(report.excused()).isZero();
    }

    // The engines cannot know beforehand which initiators a message will reach first, so their bound is looser.
    @ParameterizedTest
    @MethodSource("dev.hustings.chordal.Runs#families")
    void staysWithinTheBoundForTheStartersThatDidStart(Topology topology) {
        var fuzzer = Fuzzer.of(Scenario.of(chordal(), topology).withSeed(2));
        for (int number = 0; number < Integer.getInteger("hustings.runs", 60); number++) {
            Trial<MembershipResult> trial = fuzzer.trial(number);
            Components components = Plan.of(trial.scenario()).setup().lineup().components();
            Set<Integer> awake = new HashSet<>();
            int[] started = new int[components.count()];
            int[] sent = new int[components.count()];
            Simulator.run(trial.scenario(), trial.scheduler(), Observer.tracing(entry -> {
                if (entry instanceof Entry.Step step) {
                    int part = components.of(step.position());
                    started[part] += awake.add(step.position()) && step.cause() == Entry.Cause.START ? 1 : 0;
                    sent[part] += (int)
                            step.sends().stream().filter(send -> !send.failed()).count();
                }
            }));

            for (int part = 0; part < components.count(); part++) {
                int component = part;
                long size = IntStream.range(0, topology.size())
                        .filter(at -> components.of(at) == component)
                        .count();
                assertThat((long) sent[part])
                        .as("run %d", number)
                        .isBetween(
                                started[part] == 0 ? 0 : 4 * (size - 1), ChordalBounds.component(size, started[part]));
            }
        }
    }

    @Test
    void refusesANetworkWithoutASenseOfDirection() {
        assertThatThrownBy(() -> Network.of(chordal(), Topology.unorientedRing(8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("runs on a chordal ring");
    }
}
