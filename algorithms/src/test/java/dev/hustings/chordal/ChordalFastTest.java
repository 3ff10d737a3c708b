package dev.hustings.chordal;

import static dev.hustings.chordal.Chordal.chordal;
import static dev.hustings.chordal.Chordal.chordalFast;
import static dev.hustings.chordal.Runs.scenario;
import static dev.hustings.chordal.Runs.startedBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChordalFastTest {
    @RegisterExtension
    static final HustingsTestKit kit = HustingsTestKit.simulated();

    @ParameterizedTest
    @EnumSource(Scheduler.Order.class)
    void sendsAtMostEightMessagesAProcessorOnAHealthyCompleteGraph(Scheduler scheduler) {
        // Reversing the bits of the position lets half the candidates survive every stage, which is the worst case.
        long[] worst = IntStream.range(0, 256)
                .mapToLong(position -> Integer.reverse(position) >>> 24)
                .toArray();
        for (long[] ids : List.of(worst, new long[0])) {
            var outcome = Simulator.run(scenario(chordalFast(), "complete:256", "", ids), scheduler);

            assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
            assertThat(outcome.traffic().byType()).containsOnlyKeys("Probe", "Lock", "Commit");
            assertThat(outcome.traffic().messages()).isLessThanOrEqualTo(8 * 256);
        }
    }

    @Test
    void beatsTheFallbackWithOnlyDoublingChords() {
        String topology = "chordal:256:2,4,8,16,32,64,128";
        long fast =
                Simulator.run(scenario(chordalFast(), topology, "")).traffic().messages();

        assertThat(fast)
                .isLessThan(9 * 256)
                .isLessThan(Simulator.run(scenario(chordal(), topology, ""))
                        .traffic()
                        .messages());
    }

    @Test
    void aDeadChordThatItNeverUsesCostsNothing() {
        var run = kit.start(scenario(chordalFast(), "complete:6", "0-3", 1, 2, 3, 4, 5, 6));

        assertThat(run.expectLeader(6).outcome().traffic().byType()).containsOnlyKeys("Probe", "Lock", "Commit");
    }

    @Test
    void fallsBackAtAFailedSendAndFindsThePartition() {
        var run = kit.start(startedBy(scenario(chordalFast(), "ring:8", "1-2,5-6"), 0, 3));

        var outcome = run.expectCompleted().knownToAll().withinMessageBound().outcome();
        assertThat(outcome.result().components())
                .extracting(component -> component.members().toString())
                .containsExactlyInAnyOrder("{0..1, 6..7}", "{2..5}");
        assertThat(outcome.traffic().byType()).containsKey("Termination").doesNotContainKey("Commit");
    }

    @Test
    void fallsBackWhenTheLockItselfFails() {
        var cut = Faults.cut(2, 3).afterMessages(1, FastPath.Lock.class);
        var run = kit.start(
                scenario(chordalFast(), "complete:6", "", 6, 1, 2, 3, 4, 5).plus(List.of(cut)));

        assertThat(run.expectOneLeader().knownToAll().outcome().traffic().byType())
                .containsKeys("Lock", "Termination")
                .doesNotContainKey("Commit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring:1", "complete:1", "ring:2", "complete:2", "ring:3", "ring:4"})
    void isRightOnEveryScheduleWithEveryOrderOfIdsAndEverySetOfDeadLinks(String topology) {
        var verdict = Checker.of(scenario(chordalFast(), topology, ""))
                .overAllIds()
                .overDeadLinks(4)
                .run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @ParameterizedTest
    @MethodSource("dev.hustings.chordal.Runs#families")
    void survivesTheFuzzer(Topology topology) {
        // Left to itself the fuzzer mostly kills so many links that the cheap election has no chance.
        var open = Scenario.of(chordalFast(), topology).withSeed(1);
        var few = open.plus(List.of(Faults.dead(Links.random((int) Math.min(1, topology.linkCount())))));
        for (var scenario : List.of(open, few)) {
            var report = Fuzzer.of(scenario).run(120);

            assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
            assertThat(report.excused()).isZero();
        }
    }
}
