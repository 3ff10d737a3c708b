package dev.hustings.tasks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.bg.CommitAdopt;
import dev.hustings.bg.Simulations;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.decision.DecisionTask;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TasksTest {
    private static final Registry ALGORITHMS =
            Registry.of(new Tasks().algorithms().toArray(Algorithm<?>[]::new));

    @ParameterizedTest
    @ValueSource(strings = {"1,1", "1,2", "1,1,1", "1,1,2", "1,2,3"})
    void commitAdoptIsRightAndWaitFreeOnEverySchedule(String inputs) {
        var verdict = Checker.of(scenario(
                        "commit-adopt inputs=" + inputs, Text.items(inputs).size()))
                .run();

        assertThat(verdict.kind()).as(verdict::toString).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.network().problem().isWaitFree()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"renaming t=1, 2", "renaming t=1, 3", "set-agreement t=1, 3", "set-agreement t=2, 3"})
    void theCodesAreRightOnEverySchedule(String command, int size) {
        var verdict = Checker.of(scenario(command, size)).run();

        assertThat(verdict.kind()).as(verdict::toString).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @ParameterizedTest
    @CsvSource({
        "commit-adopt, 4, 100",
        "renaming t=2, 6, 200",
        "renaming memory=replicated, 4, 60",
        "set-agreement t=2 replicas=5, 5, 60",
        "bg t=2, 5, 100",
        "bg task=commit-adopt t=0, 3, 20",
        "extended-bg t=2, 4, 100",
        "extended-bg t=0, 1, 5",
        "extended-bg section=3.2 task=set-agreement, 4, 30",
        "extended-bg section=4.1 t=2, 6, 100"
    })
    void everySurvivorDecidesUnderDrawnFaults(String command, int size, int runs) {
        var report = Fuzzer.of(scenario(command, size)).run(runs);

        assertThat(report.status()).as(report::toString).isEqualTo(Status.COMPLETED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"single", "replicated"})
    void fourSimulatorsOnActorsNameEveryProcess(String memory) {
        int size = memory.equals("single") ? 100 : 8;
        var outcome = FaultSupervisor.run(
                Scenario.of(Tasks.extendedBg().with("t", 3).with("memory", memory), Topology.complete(size))
                        .withSeed(1));

        assertThat(outcome.status()).as(outcome::toString).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().distinct()).hasSize(size).allMatch(name -> (Integer) name <= size + 3);
    }

    @Test
    void renamingNeedsItsLastName() {
        var tight = Program.of(new Renaming(1), List.of(1L, 2L), 1, Renaming.into(2));

        assertThat(brokenIn(tight)).isEqualTo(Renaming.RANGE);
    }

    @Test
    void theNamesOfPParticipantsStayWithinPPlusT() {
        var three = Network.of(Tasks.renaming().with("t", 2), Topology.complete(5));
        for (int seed = 0; seed < 100; seed++) {
            var outcome = Simulator.run(Scenario.of(three.withSeed(seed), Faults.crash(0), Faults.crash(3)));

            assertThat(outcome.result().distinct()).hasSize(3).allMatch(name -> (Integer) name <= 3 + 2);
        }
    }

    @Test
    void plainBgIsWrongForRenaming() {
        assertThat(brokenIn(Simulations.plain(Renaming.program(List.of(1L, 2L), 1))))
                .isEqualTo(Renaming.UNIQUENESS);
    }

    @Test
    void setAgreementForcedToKEqualsTDecidesTooMuch() {
        var forced = Network.of(Tasks.setAgreement().with("t", 2).with("k", 2), Topology.complete(3))
                .withSeed(1)
                .force();

        assertThat(brokenIn(Scenario.of(forced))).isEqualTo(DecisionTask.AGREEMENT);
    }

    @Test
    void eachPropertyOfCommitAdoptCanFail() {
        assertThat(brokenIn(graded(List.of(1, 2), grade -> new CommitAdopt.Grade<>(true, grade.value()))))
                .isEqualTo(Grading.COHERENCE);
        assertThat(brokenIn(graded(List.of(1, 1), grade -> new CommitAdopt.Grade<>(false, 1))))
                .isEqualTo(Grading.CONVERGENCE);
        assertThat(brokenIn(graded(List.of(1, 1), grade -> new CommitAdopt.Grade<>(true, 7))))
                .isEqualTo(DecisionTask.VALIDITY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            renaming t=3                            | t must be less than n, so that some process is sure to survive, but t=3 and n=3
            commit-adopt t=3                        | t must be less than n
            bg t=2147483647                         | t must be less than n
            extended-bg t=4 section=3.2             | t must be less than n
            set-agreement t=-1                      | t must be at least 0
            set-agreement t=2 k=2                   | set agreement needs k > t, but k=2 and t=2
            bg k=1                                  | set agreement needs k > t, but k=1 and t=1
            extended-bg task=set-agreement k=1      | set agreement needs k > t
            extended-bg shares=0:5,2:9/1:7,2:8      | conflicting inputs for process 2: 9 and 8
            extended-bg shares=0:5,0:6/1:7,2:8      | conflicting inputs for process 0: 5 and 6
            extended-bg shares=0:5,2:9/0:5,2:9      | simulator 1 needs the input of process 1 and those of 1 more
            extended-bg shares=0:5,3:9/1:7,2:9      | simulator 0 needs the input of process 0
            extended-bg shares=0:5,2:9/1:7,2:9 t=2  | n=3 and t=2 take 3 simulators
            extended-bg shares=5                    | '5' is not PROCESS:INPUT
            extended-bg section=3.2 agreement=plain | the setting agreement means nothing in section 3.2
            extended-bg section=4.1 t=2             | symmetry breaking takes t + 1 out of 2t + 1 simulators
            extended-bg k=2                         | the setting k means nothing in renaming
            bg task=renaming                        | in bg a process adopts another's output
            renaming inputs=4,5,4                   | two processes have the input 4
            renaming inputs=4,5                     | complete:3 needs 3 inputs
            renaming memory=replicate               | unknown memory 'replicate'; did you mean 'replicated'?
            renaming memory=single replicas=3       | the single memory has no replicas
            renaming replicas=100                   | replicas must be at most 99
            """)
    void badInputIsRefusedWithTheReason(String command, String reason) {
        assertThatThrownBy(() -> Simulator.run(scenario(command, 3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(reason);
    }

    @Test
    void sizesPastTheLimitsAreRefused() {
        assertThatThrownBy(() -> Simulator.run(scenario("renaming", SharedMemory.MOST_PROCESSES + 1)))
                .hasMessageContaining("must be at most");
        assertThatThrownBy(() -> Simulator.run(scenario("extended-bg t=500", 1000)))
                .hasMessageStartingWith("n(t + 1) in a simulation");
    }

    private static Program<Integer, ?> graded(List<Integer> inputs, UnaryOperator<CommitAdopt.Grade<Integer>> change) {
        return Program.of(new CommitAdopt<Integer>().mapOutput(change), inputs, 1, Grading.TASK);
    }

    private static String brokenIn(Program<?, ?> program) {
        return brokenIn(
                Scenario.of(SharedMemory.algorithm("broken", known -> program), Topology.complete(program.cells()))
                        .withSeed(1));
    }

    private static String brokenIn(Scenario<?> scenario) {
        return Checker.of(scenario)
                .run()
                .counterexample()
                .orElseThrow()
                .replay()
                .diagnosis()
                .violation()
                .orElseThrow()
                .property();
    }

    /** An algorithm's name, followed by its settings. */
    private static Scenario<?> scenario(String command, int size) {
        List<String> words = List.of(command.split(" ", -1));
        Algorithm<?> algorithm = ALGORITHMS.find(words.get(0));
        for (String setting : words.subList(1, words.size())) {
            String[] pair = setting.split("=", 2);
            algorithm = algorithm.with(pair[0], pair[1]);
        }
        return Scenario.of(algorithm, Topology.complete(size)).withSeed(1);
    }
}
