package dev.hustings.ring;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BidirectionalRingsTest {
    static List<Algorithm<ElectionResult>> algorithms() {
        return List.of(Rings.hirschbergSinclair(), Rings.franklin());
    }

    private static long contestMessages(Algorithm<ElectionResult> algorithm, long... ids) {
        var network =
                Network.of(algorithm, Topology.ring(ids.length)).withIds(ids).withSeed(1);
        Traffic traffic =
                Simulator.run(Scenario.of(network), Scheduler.Order.FIFO).traffic();
        return traffic.messages() - traffic.declarations();
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void everyScheduleOfASmallRingElectsWithinTheBound(Algorithm<ElectionResult> algorithm) {
        for (String ring : List.of("ring:1", "ring:2", "unoriented-ring:2:1", "ring:3", "unoriented-ring:3:2")) {
            Verdict<?> verdict = Checker.of(Scenario.of(algorithm, Topology.parse(ring)))
                    .overAllIds()
                    .countingMessages()
                    .run();

            assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
        }
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void theLargestIdWinsWhoeverStarts(Algorithm<ElectionResult> algorithm) {
        for (int size = 1; size <= 40; size++) {
            var network = Network.of(algorithm, Topology.unorientedRing(size))
                    .withInitiators(Initiators.random(1))
                    .withSeed(size);
            Outcome<ElectionResult> outcome = Simulator.run(Scenario.of(network), Scheduler.Order.RANDOM);

            assertThat(outcome.isCompleted()).as("%s", outcome).isTrue();
            assertThat(outcome.result().leader()).isEqualTo(size);
        }
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void linksThatDieCanStallItButNeverElectTwice(Algorithm<ElectionResult> algorithm) {
        FuzzReport<?> report = Fuzzer.of(
                        Scenario.of(algorithm, Topology.unorientedRing(11)).withSeed(4))
                .run(600);

        assertThat(report.failure()).as("%s", report).isEmpty();
        assertThat(report.excused()).isBetween(1L, 300L);
    }

    @Test
    void franklinSpendsTwoLapsARound() {
        assertThat(contestMessages(Rings.franklin(), 1, 2, 3, 4, 5, 6, 7, 8)).isEqualTo(2 * 16);
        assertThat(contestMessages(Rings.franklin(), 8, 1, 5, 2, 7, 3, 6, 4)).isEqualTo(4 * 16);
    }

    @Test
    void hirschbergSinclairDoublesItsReach() {
        // 16 first probes and 8 replies; then only 8 is left, and goes 2 and 4 hops out and back, and 8 round.
        assertThat(contestMessages(Rings.hirschbergSinclair(), 1, 2, 3, 4, 5, 6, 7, 8))
                .isEqualTo(16 + 8 + 4 * 2 + 4 * 4 + 2 * 8);
    }
}
