package dev.hustings.choice;

import static dev.hustings.algorithm.Situation.DeadLinks.REPORTED;
import static dev.hustings.algorithm.Situation.DeadLinks.SILENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Situation;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChooserTest {
    private static String answer(Situation situation) {
        Advice advice = Chooser.choose(situation);
        return advice instanceof Advice.Use use ? use.algorithm().name() : advice.reason();
    }

    @ParameterizedTest
    @CsvSource({
        "8, 8, false, r1", "8, 8, true, r1",
        "5, 9, false, r1", "5, 9, true, r1",
        "5, 10, false, Theorem 5.6.1", "5, 10, true, r2",
        "8, , false, Theorem 5.6.1", "8, , true, r2",
        "1, , false, Theorem 5.6.1", "1, , true, r2"
    })
    void aRingWithASilentLinkFollowsTable4(int lower, @Nullable Integer upper, boolean neighbours, String expected) {
        Situation ring = Situation.on(Topology.ring(8)).tolerating(1, SILENT);
        Situation sized = upper == null ? ring.knowingSizeAtLeast(lower) : ring.knowingSizeBetween(lower, upper);

        assertThat(answer(neighbours ? sized.knowingNeighbours() : sized))
                .matches(expected + "|no algorithm.*" + expected + ".*");
    }

    @ParameterizedTest
    @CsvSource({
        "ring:8, 0, SILENT, dgs",
        "unoriented-ring:8, 0, SILENT, franklin",
        "ring:8, 2, SILENT, .*can split a ring.*",
        "ring:8, 2, REPORTED, chordal",
        "unoriented-ring:8, 2, REPORTED, ghs",
        "mesh:5, 0, SILENT, m1",
        "mesh:5, 4, SILENT, m1",
        "mesh:5, 5, SILENT, m2",
        "mesh:5, 9, SILENT, m2",
        "mesh:5, 10, SILENT, .*Theorem 6.5.1.*",
        "mesh:5, 10, REPORTED, ghs",
        "complete:16, 0, SILENT, chordal",
        "complete:17, 0, SILENT, chordal-fast",
        "complete:17, 1, REPORTED, chordal",
        "complete:17, 1, SILENT, .*only on rings and meshes.*",
        "chordal:40:20, 0, REPORTED, chordal",
        "graph:3:0-1, 1, REPORTED, ghs"
    })
    void theTopologyAndItsDeadLinksDecide(String topology, int dead, Situation.DeadLinks manner, String expected) {
        assertThat(answer(Situation.on(Topology.parse(topology)).tolerating(dead, manner)))
                .matches(expected);
    }

    @Test
    void theChosenAlgorithmIsGivenTheBounds() {
        Situation situation =
                Situation.on(Topology.ring(8)).knowingSizeBetween(5, 9).tolerating(1, Situation.DeadLinks.SILENT);
        Algorithm<?> algorithm = Chooser.choose(situation).orElseThrow().algorithm();

        assertThat(algorithm).hasToString("r1 {lower=5, upper=9}");
    }

    @Test
    void delaysCostNothingAndOtherFaultsRuleEveryElectionOut() {
        Situation ring = Situation.on(Topology.ring(8));

        assertThat(answer(ring.alsoTolerating(Set.of(FaultKind.DELAY, FaultKind.PAUSE))))
                .isEqualTo("dgs");
        assertThatThrownBy(Chooser.choose(ring.alsoTolerating(Set.of(FaultKind.CUT)))::orElseThrow)
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("tolerates cut links");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ring:1",
                "ring:2",
                "ring:6",
                "unoriented-ring:6",
                "mesh:2",
                "mesh:3",
                "complete:1",
                "complete:5",
                "chordal:18:4",
                "graph:3:0-1,1-2,2-0",
                "graph:5:0-2,2-4,4-1,1-3,3-0",
                "graph:5:0-1,1-2,3-4"
            })
    void whateverIsChosenCompletesWithinItsAssumptions(String spec) {
        Topology topology = Topology.parse(spec);
        Situation plain = Situation.on(topology);
        for (Situation known : List.of(
                plain, plain.knowingSizeAtLeast(1), plain.knowingSizeAtLeast(1).knowingNeighbours())) {
            for (int dead = 0; dead <= Math.min(6, topology.linkCount()); dead++) {
                for (Situation.DeadLinks manner : List.of(SILENT, REPORTED)) {
                    if (Chooser.choose(known.tolerating(dead, manner)) instanceof Advice.Use use) {
                        Fault links = Faults.dead(Links.random(dead)).reporting(manner == REPORTED);
                        Outcome<?> outcome = Simulator.run(
                                Scenario.of(use.algorithm(), topology, links).withSeed(dead), Scheduler.Order.RANDOM);

                        assertThat(outcome.isCompleted()).as("%s", outcome).isTrue();
                        assertThat(outcome.diagnosis().brokenAssumptions()).isEmpty();
                    }
                }
            }
        }
    }
}
