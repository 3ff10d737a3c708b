package dev.hustings.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Target;
import dev.hustings.faults.Verb;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.tasks.Tasks;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The memory is no process: it is counted, named and crashed apart from them. */
class ServersTest {
    private static final Topology FOUR = Topology.complete(4);
    private static final int MEMORY = 4;

    @Test
    void onlyTheProcessesAreCountedAndJudged() {
        var network = Network.of(Tasks.renaming(), FOUR).withSeed(1);
        var outcome = Simulator.run(Scenario.of(network));

        assertThat(outcome.result().processors()).isEqualTo(4);
        assertThat(outcome.result().byPosition()).containsOnlyKeys(0, 1, 2, 3);
        assertThat(network.layout().size()).isEqualTo(5);
        assertThat(network.layout().position("memory")).isEqualTo(MEMORY);
    }

    @Test
    void drawnFaultsCrashAnyProcessUpToTAndNeverTheSingleMemory() {
        List<Set<Integer>> drawn = drawnCrashes(Tasks.renaming().with("t", 2));

        assertThat(drawn.stream().flatMap(Set::stream).distinct()).containsExactlyInAnyOrder(0, 1, 2, 3);
        assertThat(drawn.stream().mapToInt(Set::size).max()).hasValue(2);
    }

    @Test
    void norDoesTheFuzzerCrashTheSingleMemory() {
        var fuzzer = Fuzzer.of(Scenario.of(Tasks.renaming(), FOUR).withSeed(1));

        assertThat(IntStream.range(0, 300).mapToObj(fuzzer::trial).flatMap(trial -> trial.scenario().faults().stream()))
                .filteredOn(fault -> fault.verb() == Verb.CRASH)
                .isNotEmpty()
                .noneMatch(fault -> fault.target().equals(new Target.Processor(MEMORY)));
    }

    @Test
    void drawnFaultsCrashAMinorityOfTheReplicasBesidesTProcesses() {
        List<Set<Integer>> drawn = drawnCrashes(Tasks.renaming().with("replicas", 5));

        assertThat(drawn.stream().flatMap(Set::stream).distinct()).hasSize(4 + 5);
        assertThat(drawn.stream()
                        .mapToLong(crashed -> crashed.stream()
                                .filter(position -> position >= 4)
                                .count())
                        .max())
                .hasValue(2);
        assertThat(drawn.stream().mapToInt(Set::size).max()).hasValue(1 + 2);
    }

    @Test
    void aCrashOfTheSingleMemoryBreaksAnAssumption() {
        var outcome = Simulator.run(
                Scenario.of(Tasks.renaming(), FOUR, Faults.crash(MEMORY)).withSeed(1));

        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertThat(outcome.diagnosis().brokenAssumptions())
                .singleElement()
                .asString()
                .endsWith("has crashed servers");
        assertThat(outcome.diagnosis().details().get(0)).startsWith("4 of 4 processors wait");
    }

    @Test
    void theReplicatedMemorySurvivesAMinorityAndStallsWithoutAMajority() {
        var scenario = Scenario.of(
                        Tasks.renaming().with("memory", "replicated"), FOUR, Faults.crash(0), Faults.crash(5))
                .withSeed(1);

        var survived = Simulator.run(scenario);
        assertThat(survived.status()).isEqualTo(Status.COMPLETED);
        assertThat(survived.diagnosis().brokenAssumptions()).isEmpty();
        assertThat(Simulator.run(scenario.plus(List.of(Faults.crash(6)))).status())
                .isEqualTo(Status.STALLED);
    }

    @Test
    void processesHaveNoLinkToEachOther() {
        assertThatThrownBy(() -> Simulator.run(Scenario.of(Tasks.renaming(), FOUR, Faults.cut(0, 1))))
                .hasMessage("complete:4 with memory has no link 0-1; 0 is linked to memory");
    }

    @ParameterizedTest
    @ValueSource(strings = {"single", "replicated"})
    void aWaitingProcessSendsNothing(String memory) {
        var alone = Scenario.of(
                Tasks.setAgreement().with("memory", memory), FOUR, Faults.crash(1), Faults.crash(2), Faults.crash(3));

        var outcome = Simulator.run(alone.withSeed(1));

        // At rest, where a process that polled would run to the horizon.
        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertThat(outcome.traffic().messages()).isLessThan(40);
    }

    @Test
    void aWriteThatReachedOneReplicaDoesNotSetAWaitingProcessSpinning() {
        var halfWritten = Scenario.of(
                Tasks.setAgreement().with("memory", "replicated"),
                FOUR,
                Faults.cut(1, 4),
                Faults.cut(1, 5),
                Faults.delay(Links.around(6), Duration.ofSeconds(1)),
                Faults.crash(2),
                Faults.crash(3));

        var outcome = Simulator.run(halfWritten.withSeed(1), Scheduler.Order.FIFO);

        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertThat(outcome.traffic().byType()).containsEntry("WriteBack", 3L).containsEntry("Watch", 6L);
    }

    @ParameterizedTest
    @CsvSource({"single, Await, 1", "replicated, Watch, 3"})
    void aWaitingProcessSleepsThroughWritesThatDoNotConcernIt(String memory, String request, long servers) {
        var outcome = Simulator.run(Scenario.of(Tasks.bg().with("memory", memory), Topology.complete(12))
                .withSeed(1));

        // Each of the ten that follow the two simulators waits once.
        assertThat(outcome.isCompleted()).isTrue();
        assertThat(outcome.traffic().byType()).containsEntry(request, 10 * servers);
    }

    @Test
    void theMemoryWakesThoseWhoSleepUnlessTheProgramIsWaitFree() {
        var network = Network.of(Tasks.setAgreement(), FOUR)
                .withInitiators(Initiators.at(2))
                .withSeed(1);

        assertThat(Simulator.run(Scenario.of(network)).result().byPosition()).containsOnlyKeys(0, 1, 2, 3);
        assertThat(Simulator.run(Scenario.of(
                                network.withAlgorithm(Tasks.setAgreement().with("t", 3))))
                        .result()
                        .byPosition())
                .containsOnlyKeys(2);
    }

    @Test
    void knowingOfLessThanTheLastSnapshotIsNoNews() {
        View<Object> own = View.blank(2).with(0, "waiting");

        assertThat(Interest.IN_EVERY_WRITE.hasNews(0, own.with(1, "borrowed"), own))
                .isFalse();
        assertThat(Interest.IN_EVERY_WRITE.hasNews(0, own, own.with(1, "new"))).isTrue();
    }

    private static List<Set<Integer>> drawnCrashes(Algorithm<Decisions> algorithm) {
        return IntStream.range(0, 300)
                .mapToObj(
                        seed -> RandomFaults.addTo(Scenario.of(algorithm, FOUR).withSeed(seed)).faults().stream()
                                .filter(fault -> fault.verb() == Verb.CRASH)
                                .map(fault -> ((Target.Processor) fault.target()).position())
                                .collect(Collectors.toSet()))
                .toList();
    }
}
