package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.bg.Agreement;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.memory.SharedMemory;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import org.junit.jupiter.api.Test;

class SharedMemoryExamplesTest {
    @Test
    void plainBgLeavesTheSurvivorWithoutItsOwnProcesssOutput() {
        var outcome = Simulator.run(DoorwayCrash.scenario(Agreement.PLAIN), Scheduler.Order.FIFO);

        assertThat(outcome.diagnosis().violation().orElseThrow().property()).isEqualTo(SharedMemory.WAIT_FREEDOM);
        assertThat(outcome.result().byPosition()).isEmpty();
        // Three steps take a process to its name.
        assertThat(outcome.toString())
                .contains("simulator 0, steps agreed: 0, 3, 3; code 0 past the doorway at step 1");
        assertThat(outcome.diagnosis().brokenAssumptions()).isEmpty();
    }

    @Test
    void theExtendedSimulationGivesItThatOutput() {
        var outcome = Simulator.run(DoorwayCrash.scenario(Agreement.EXTENDED), Scheduler.Order.FIFO);

        assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().byPosition()).containsOnlyKeys(0, 1);
        assertThat(outcome.diagnosis().details()).as("faults that never struck").isEmpty();
    }

    @Test
    void aWaitFreeTaskForThreeGivesATwoResilientOneForMany() {
        var algorithm = SharedMemory.algorithm("two-resilient", known -> ThreeProcessTask.twoResilient(known.ids()));

        assertPassesFuzzing(algorithm, 7);
        var names = Simulator.run(Scenario.of(algorithm, Topology.complete(7)).withSeed(1))
                .result()
                .byPosition();
        assertThat(names.headMap(3).values())
                .doesNotHaveDuplicates()
                .containsAll(names.tailMap(3).values());
    }

    @Test
    void threeSimulatorsSolveTheTaskWaitFreeThroughItsTwoResilientForm() {
        var algorithm = SharedMemory.algorithm("three", known -> ThreeProcessTask.waitFree(known.ids(), 7));

        assertThat(Network.of(algorithm, Topology.complete(3)).problem().isWaitFree())
                .isTrue();
        assertPassesFuzzing(algorithm, 3);
    }

    @Test
    void aProtocolOfOnesOwnRunsDirectlyAndSimulated() {
        HeadCount.algorithms().forEach(algorithm -> assertPassesFuzzing(algorithm.with("t", 2), 5));
    }

    private static void assertPassesFuzzing(Algorithm<Decisions> algorithm, int size) {
        var report = Fuzzer.of(Scenario.of(algorithm, Topology.complete(size)).withSeed(1))
                .run(100);

        assertThat(report.status()).as(report::toString).isEqualTo(Status.COMPLETED);
    }
}
