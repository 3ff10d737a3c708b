package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Mesh;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class MeshesTest {
    static List<Algorithm<ElectionResult>> both() {
        return List.of(Meshes.m1(), Meshes.m2());
    }

    @ParameterizedTest
    @MethodSource("both")
    void aProcessorThatIsCutOffStaysUndecidedAndTheRunCompletes(Algorithm<ElectionResult> algorithm) {
        var mesh = new Mesh(5);
        var network = Network.of(algorithm, mesh).withIds(Ids.ASCENDING).withSeed(1);

        Run run = Run.of(Scenario.of(network, Faults.dead(Links.parse("24-23,24-20,24-19,24-4", mesh))));

        run.assertCompleted();
        assertThat(run.outcome().result().undecided()).containsExactly("24");
        assertThat(run.outcome().result().informed()).isEqualTo(24);
    }

    @ParameterizedTest
    @MethodSource("both")
    void nobodyIsElectedIfTheOnlyInitiatorIsCutOff(Algorithm<ElectionResult> algorithm) {
        var mesh = new Mesh(5);
        var network = Network.of(algorithm, mesh).withInitiators(Initiators.at(24));

        var outcome = Simulator.run(Scenario.of(network, Faults.dead(Links.parse("24-23,24-20,24-19,24-4", mesh))));

        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertThat(outcome.diagnosis().brokenAssumptions())
                .singleElement()
                .asString()
                .contains("initiator");
    }

    @ParameterizedTest
    @MethodSource("both")
    void oneLinkThatDiesInMidRunCanStallTheElection(Algorithm<ElectionResult> algorithm) {
        var scenario =
                Scenario.of(Network.of(algorithm.with("t", 1), new Mesh(2)).withIds(Ids.ASCENDING));

        List<Status> endings = IntStream.range(0, 2_000)
                .mapToObj(seed -> scenario.withSeed(seed)
                        .plus(List.of(Faults.cut(Links.random(1)).afterMessages(1 + seed % 70))))
                .map(cut -> Simulator.run(cut).status())
                .toList();

        assertThat(endings).containsOnly(Status.COMPLETED, Status.STALLED);
    }

    @Test
    void m1RefusesAsManyDeadLinksAsColumnsAndPointsToM2() {
        assertRefused(
                Scenario.of(Meshes.m1(), new Mesh(4), Faults.dead(Links.random(4))),
                "t=4 (the number of dead links) on mesh:4",
                "Theorem 6.3.1",
                "Use m2");
    }

    @ParameterizedTest
    @MethodSource("both")
    void twiceTheSideIsRefusedWithTheImpossibilityTheorem(Algorithm<ElectionResult> algorithm) {
        assertRefused(Scenario.of(algorithm.with("t", 8), new Mesh(4)), "t=8 on mesh:4", "Theorem 6.5.1");
        assertRefused(Scenario.of(algorithm.with("t", Integer.MAX_VALUE), new Mesh(4)), "Theorem 6.5.1");
    }

    @Test
    void theLargestTOfEachIsAccepted() {
        Run.of(Scenario.of(Meshes.m1(3), new Mesh(4)).withSeed(1)).assertCompleted();
        Run.of(Scenario.of(Meshes.m2(7), new Mesh(4)).withSeed(1)).assertCompleted();
    }

    @Test
    void aForcedRunGoesAheadAndNamesTheTheorem() {
        Run run =
                Run.of(Scenario.of(Network.of(Meshes.m1(5), new Mesh(4)).force().withSeed(1)));

        run.assertCompleted();
        assertThat(run.outcome().diagnosis().brokenAssumptions())
                .singleElement()
                .asString()
                .contains("Theorem 6.3.1");
    }

    @Test
    void evenAForcedM1RefusesMoreDeadLinksThanThereAreLinks() {
        assertRefused(Scenario.of(Network.of(Meshes.m1(33), new Mesh(4)).force()), "t on mesh:4", "32");
    }

    @Test
    void m2RefusesAFalseSide() {
        assertRefused(Scenario.of(Meshes.m2().with("side", 3), new Mesh(4)), "side=3 on mesh:4");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 7})
    void theBoundOfM1IsLinearInTheSizeForAFixedT(int t) {
        assertLevelsOff(side -> MeshBounds.m1(side, t));
    }

    @Test
    void theBoundsGrowAsNLogNWhenTGrowsWithTheSide() {
        assertLevelsOff(side -> MeshBounds.m1(side, side - 1) / Math.log(side));
        assertLevelsOff(side -> MeshBounds.m2(side) / Math.log(side));
    }

    /** A further factor of log n would add 40% between these sides. */
    private static void assertLevelsOff(IntToDoubleFunction cost) {
        IntToDoubleFunction each = side -> cost.applyAsDouble(side) / side / side;
        assertThat(each.applyAsDouble(16_384) / each.applyAsDouble(1_024)).isBetween(0.5, 1.1);
    }

    private static void assertRefused(Scenario<ElectionResult> scenario, String... phrases) {
        assertThatThrownBy(() -> Simulator.run(scenario))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(phrases);
    }
}
