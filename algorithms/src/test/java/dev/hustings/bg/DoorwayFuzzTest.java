package dev.hustings.bg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.decision.Decisions;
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
import dev.hustings.network.Ids;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.tasks.Grading;
import dev.hustings.tasks.Renaming;
import dev.hustings.tasks.SetAgreement;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/**
 * Crashes and pauses simulators in their doorways. A completed run has valid outputs from every survivor, and the
 * {@link Audit} holds the simulated run to one state for each step and to snapshots that nest.
 */
class DoorwayFuzzTest {
    private static final int RUNS = Integer.getInteger("runs", 500);
    private static final Filter DOORWAY = Filter.matching(Writing.class, Simulations::entersDoorway);

    private record Trial(Outcome<Decisions> outcome, Audit audit, int t) {}

    @Test
    void plainBgSolvesColourlessTasks() {
        List<Trial> trials = fuzz(RUNS, true, program -> Simulations.plain(Audit.noting(program)));

        assertThat(trials).noneMatch(trial -> trial.audit().aborted);
    }

    @Test
    void section31IsWaitFreeWithinTRounds() {
        List<Trial> trials = fuzz(2 * RUNS, false, program -> Simulations.waitFree(Audit.noting(program)));

        assertThat(trials).filteredOn(trial -> trial.audit().aborted).hasSizeGreaterThan(RUNS / 20);
        assertThat(trials).allMatch(trial -> trial.audit().mostRounds <= Math.max(1, trial.t()));
    }

    @Test
    void section32SimulatesTheSimulatorsOfSection31() {
        List<Trial> trials = fuzz(
                RUNS / 3,
                false,
                program -> Simulations.resilient(
                        Audit.noting(Simulations.waitFree(program).code()),
                        List.copyOf(program.inputs().values()),
                        program.t(),
                        program.task()));

        assertThat(trials).anyMatch(trial -> trial.audit().aborted);
    }

    @Test
    void theAuditCatchesSimulatorsThatDoNotHeedEachOther() {
        Set<String> faults = new TreeSet<>();
        for (int seed = 0; seed < 50; seed++) {
            faults.addAll(trial(seed, false, program -> deaf(Simulations.waitFree(Audit.noting(program))))
                    .audit()
                    .faults);
        }

        assertThat(faults).contains("one state for each step", "containment");
    }

    /** Runs trials that must all pass. */
    private static List<Trial> fuzz(
            int runs, boolean colourless, Function<Program<Long, ?>, Program<?, ?>> simulation) {
        List<Trial> kept = new ArrayList<>();
        for (int seed = 0; seed < runs; seed++) {
            Trial trial = trial(seed, colourless, simulation);
            assertThat(trial.outcome().status()).as(trial.outcome()::toString).isEqualTo(Status.COMPLETED);
            assertThat(trial.outcome().diagnosis().brokenAssumptions())
                    .as("seed " + seed)
                    .isEmpty();
            assertThat(trial.audit().faults).as("seed " + seed).isEmpty();
            kept.add(trial);
        }
        return kept;
    }

    private static Trial trial(int seed, boolean colourless, Function<Program<Long, ?>, Program<?, ?>> simulation) {
        var dice = new Dice(seed, "doorways");
        int t = 1 + dice.below(3);
        int n = t + 1 + dice.below(3);
        List<Long> inputs = LongStream.of(Ids.RANDOM.assign(Topology.complete(n), seed))
                .boxed()
                .toList();
        Program<Long, ?> program = switch (dice.below(colourless ? 2 : 4)) {
            case 0 -> SetAgreement.program(inputs, t);
            case 1 -> Grading.program(inputs.stream().map(input -> input % 2).toList(), t);
            default -> Renaming.program(inputs, t);
        };
        var audit = new Audit();
        Program<?, ?> audited = audit.watching(simulation.apply(program));
        boolean replicated = dice.chance(0.03);
        var algorithm = SharedMemory.algorithm("audited", known -> audited)
                .with("memory", replicated ? "replicated" : "single");
        List<Fault> faults = new ArrayList<>();
        for (int crashes = dice.below(t + 1); crashes > 0; crashes--) {
            faults.add(
                    dice.chance(0.1) ? Faults.crash(dice.below(n)) : inADoorway(Faults.crash(Faults.SOURCE), n, dice));
        }
        for (int pauses = dice.below(6); pauses > 0; pauses--) {
            faults.add(inADoorway(
                    Faults.pause(Faults.SOURCE).lasting(Duration.ofNanos(1000L << dice.below(12))), n, dice));
        }
        if (replicated) {
            faults.add(Faults.crash(n + dice.below(3)).afterMessages(1 + dice.below(1000)));
        }
        var scenario = Scenario.of(algorithm, Topology.complete(n)).plus(faults).withSeed(seed);
        return new Trial(Simulator.run(scenario, dice.pick(List.of(Scheduler.Order.values()))), audit, t);
    }

    private static Fault inADoorway(Fault fault, int n, Dice dice) {
        return fault.when(new Trigger.AfterMessages(1 + dice.below(n << dice.below(4)), DOORWAY));
    }

    private static <I, O> Program<I, O> deaf(Program<I, O> simulation) {
        return new Program<>(deaf(simulation.code()), simulation.inputs(), simulation.t(), simulation.task());
    }

    private static <I, S, O> Code<I, S, O> deaf(Code<I, S, O> simulator) {
        return new Code<>() {
            @Override
            public S start(int process, I input) {
                return simulator.start(process, input);
            }

            @Override
            public S next(S me, View<S> view) {
                return simulator.next(me, view.part(cell -> Optional.of(cell).filter(me::equals)));
            }

            @Override
            public Optional<O> output(S me) {
                return simulator.output(me);
            }
        };
    }
}
