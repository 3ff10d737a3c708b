package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Mesh;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A quick seeded slice. {@code -Dmesh.runs=100000} makes each test that many runs. */
class MeshFuzzTest {
    private static final int RUNS = Integer.getInteger("mesh.runs", 250);
    private static final List<Integer> SIDES = List.of(2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 8, 9, 10, 12, 16);

    /** An algorithm, which tolerates fewer than {@code sides} times the side in dead links. */
    enum Subject {
        M1(Meshes.m1(), 1),
        M2(Meshes.m2(), 2);

        @SuppressWarnings("ImmutableEnumChecker") // Algorithms are immutable.
        private final Algorithm<ElectionResult> algorithm;

        private final int sides;

        Subject(Algorithm<ElectionResult> algorithm, int sides) {
            this.algorithm = algorithm;
            this.sides = sides;
        }
    }

    /** The faults for a run in which processors are told {@code t}. */
    private interface Sabotage {
        List<Fault> plan(Mesh mesh, int t, Dice dice);
    }

    @ParameterizedTest
    @EnumSource
    void electsWithinItsBoundWhereverTLinksAreDead(Subject subject) {
        var endings = fuzz(subject, (mesh, t, dice) -> List.of(dead(mesh, t, dice)));

        assertThat(endings).containsOnlyKeys(Status.COMPLETED);
    }

    @ParameterizedTest
    @EnumSource
    void neverElectsTwiceWithMoreThanTDeadLinks(Subject subject) {
        var endings = fuzz(subject, (mesh, t, dice) -> List.of(dead(mesh, t + 1 + dice.below(2 * mesh.side()), dice)));

        assertThat(endings).containsOnlyKeys(Status.COMPLETED, Status.STALLED);
    }

    @ParameterizedTest
    @EnumSource
    void neverElectsTwiceWhenLinksDieInMidRun(Subject subject) {
        var endings = fuzz(
                subject,
                (mesh, t, dice) -> new Saboteur(mesh, dice)
                        .links(1 + dice.below(t + mesh.side())).stream()
                                .map(link -> Faults.cut(Links.of(List.of(link), mesh))
                                        .afterMessages(1 + dice.below(15 * subject.sides * mesh.size())))
                                .toList());

        assertThat(endings).containsOnlyKeys(Status.COMPLETED, Status.STALLED);
    }

    @ParameterizedTest
    @EnumSource
    void theGeneralFuzzerFindsNothingUnderEveryFaultThatItIsSafeUnder(Subject subject) {
        for (int side = 2; side <= 6; side++) {
            var report = Fuzzer.of(
                            Scenario.of(subject.algorithm, new Mesh(side)).withSeed(side))
                    .run(RUNS / 5);

            assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
        }
    }

    /** Counts how the runs end. The general fuzzer draws the ids, the initiators and the scheduler of each. */
    private static Map<Status, Long> fuzz(Subject subject, Sabotage sabotage) {
        Map<Status, Long> endings = new EnumMap<>(Status.class);
        for (int run = 0; run < RUNS; run++) {
            var dice = new Dice(run, "mesh");
            var mesh = new Mesh(dice.pick(SIDES));
            int limit = subject.sides * mesh.side();
            int t = dice.chance(0.5) ? limit - 1 : dice.below(limit);
            Trial<ElectionResult> drawn = Fuzzer.of(
                            Scenario.of(subject.algorithm.with("t", t), mesh).withSeed(1))
                    .trial(run);
            var scenario = new Scenario<>(drawn.scenario().network(), sabotage.plan(mesh, t, dice));

            var outcome = Simulator.run(scenario, drawn.scheduler());

            assertThat(outcome.status()).as("%s", outcome).isIn(Status.COMPLETED, Status.STALLED);
            if (!isEveryInitiatorCutOff(outcome)) {
                endings.merge(outcome.status(), 1L, Long::sum);
            }
        }
        return endings;
    }

    private static boolean isEveryInitiatorCutOff(Outcome<?> outcome) {
        return outcome.diagnosis().brokenAssumptions().stream().anyMatch(broken -> broken.contains("initiator"));
    }

    private static Fault dead(Mesh mesh, int count, Dice dice) {
        return Faults.dead(Links.of(new Saboteur(mesh, dice).links(count), mesh));
    }
}
