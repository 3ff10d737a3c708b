package dev.hustings.bg;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Stance;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Trigger;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.memory.View;
import dev.hustings.memory.Writing;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.tasks.Renaming;
import dev.hustings.tasks.Tasks;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Values;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class SimulationsTest {
    private static final Topology TWO = Topology.complete(2);

    @Test
    void section31RenamesTwoProcessesWaitFreeOnEverySchedule() {
        var verdict = Checker.of(
                        Scenario.of(Tasks.extendedBg().with("t", 1), TWO).withSeed(1))
                .overAllIds()
                .run();

        assertThat(verdict.kind()).as(verdict::toString).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.network().problem().isWaitFree()).isTrue();
        assertThat(verdict.networks()).isEqualTo(2);
    }

    @Test
    void withoutAbortsSection31IsNotWaitFree() {
        var verdict = Checker.of(Scenario.of(Tasks.extendedBg().with("agreement", "plain"), TWO)
                        .withSeed(1))
                .run();

        assertThat(verdict.toString()).contains(SharedMemory.WAIT_FREEDOM + ": processor");
    }

    @Test
    void plainBgIsWaitFreeOnEverySchedule() {
        var verdict = Checker.of(Scenario.of(Tasks.bg(), TWO).withSeed(1)).run();

        assertThat(verdict.kind()).as(verdict::toString).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.network().problem().isWaitFree()).isTrue();
    }

    @Test
    void theHighestSimulatorLeavesAloneWithAllThatIsAboveIt() {
        var network = Network.of(Tasks.extendedBg().with("t", 2), Topology.complete(5))
                .withInitiators(Initiators.at(2))
                .withSeed(1);

        assertThat(Simulator.run(Scenario.of(network)).result().byPosition()).containsOnlyKeys(2, 3, 4);
    }

    @Test
    void inSection32AProcessThatNoCodeTookInJoinsTheSimulation() {
        // Process 1 writes and crashes, and code 0 starts with the inputs of 0 and 1. Process 2 must then run code 1.
        var scenario = Scenario.of(
                Tasks.extendedBg().with("section", "3.2"),
                Topology.complete(3),
                Faults.pause(2).lasting(Duration.ofSeconds(1)),
                Faults.crash(1).afterMessages(2, Writing.class));

        var outcome = Simulator.run(scenario.withSeed(1), Scheduler.Order.FIFO);

        assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().byPosition()).containsOnlyKeys(0, 2);
    }

    @Test
    void inSection32ThoseWithoutACodeSleepUntilOneHasFinished() {
        var outcome = Simulator.run(Scenario.of(Tasks.extendedBg().with("section", "3.2"), Topology.complete(12))
                .withSeed(1));

        assertThat(outcome.result().distinct()).hasSize(12);
        assertThat(outcome.traffic().byType().get("Await")).isLessThan(2 * 12);
    }

    @Test
    void simulationsNestToAnyDepth() {
        var deep = Simulations.waitFree(Simulations.thereAndBack(Renaming.program(List.of(20L, 10L), 1)));

        var outcome = Simulator.run(
                Scenario.of(SharedMemory.algorithm("deep", known -> deep), TWO).withSeed(1));

        assertThat(outcome.status()).as(outcome::toString).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().distinct()).hasSize(2);
    }

    @Test
    void aSimulatorsStateDoesNotGrowWithTheStepsTaken() {
        assertThat(largestCell(300)).isEqualTo(largestCell(30));
    }

    @Test
    void leavingWithoutOnesOwnOutputIsCaught() {
        var simulation = Simulations.waitFree(Renaming.program(List.of(1L, 2L, 3L), 1));
        var forgetful = new Program<>(
                simulation.code().mapOutput(names -> names.tailMap(names.firstKey() + 1)),
                simulation.inputs(),
                1,
                simulation.task());

        var outcome =
                Simulator.run(Scenario.of(SharedMemory.algorithm("forgetful", known -> forgetful), Topology.complete(3))
                        .withSeed(1));

        assertThat(outcome.diagnosis().violation().orElseThrow().property()).isEqualTo(Simulations.OWN_OUTPUT);
    }

    @Test
    void simulatorsThatDifferOnAnOutputAreCaught() {
        var setup = new Setup<>(Network.of(Tasks.extendedBg(), Topology.complete(3)), List.of());
        var judge = setup.newJudge();

        assertThat(judge.observe(0, new Stance.Decided(new TreeMap<>(Map.of(0, 1, 2, 3)))))
                .isEmpty();
        assertThat(judge.observe(1, new Stance.Decided(new TreeMap<>(Map.of(1, 2, 2, 4))))
                        .orElseThrow()
                        .property())
                .isEqualTo(DecisionTask.INTEGRITY);
    }

    @Test
    void sharesMustBeOfTheProgramsInputs() {
        var program = Renaming.program(List.of(5L, 7L, 9L), 1);

        assertThatThrownBy(() -> Simulations.waitFree(program, Shares.parse(3, "0:5,2:8/1:7,2:8"), Agreement.EXTENDED))
                .hasMessageStartingWith("conflicting inputs for process 2: 9 and 8");
    }

    /** The most values that a simulator's cell ever holds, while it simulates codes that count this far. */
    private static int largestCell(int steps) {
        Code<Integer, Integer, Integer> counter = new Code<>() {
            @Override
            public Integer start(int process, Integer input) {
                return 0;
            }

            @Override
            public Integer next(Integer count, View<Integer> view) {
                return count + 1;
            }

            @Override
            public Optional<Integer> output(Integer count) {
                return Optional.of(count).filter(last -> last == steps);
            }
        };
        var simulation =
                Simulations.waitFree(Program.of(counter, Collections.nCopies(3, steps), 1, DecisionTask.CONSENSUS));
        var largest = new AtomicInteger();
        Fault probe = Faults.crash(0)
                .when(new Trigger.AfterMessages(
                        1,
                        Filter.matching(
                                Writing.class, write -> largest.accumulateAndGet(size(write.state()), Math::max) < 0)));
        var scenario =
                Scenario.of(SharedMemory.algorithm("counters", known -> simulation), Topology.complete(3), probe);
        assertThat(Simulator.run(scenario.withSeed(1), Scheduler.Order.FIFO).isCompleted())
                .isTrue();
        return largest.get();
    }

    private static int size(@Nullable Object value) {
        if (value instanceof Optional<?> optional) {
            return optional.map(SimulationsTest::size).orElse(0);
        }
        Collection<?> parts = value instanceof Collection<?> items
                ? items
                : Values.fields(Objects.requireNonNull(value)).values();
        return 1 + parts.stream().mapToInt(SimulationsTest::size).sum();
    }
}
