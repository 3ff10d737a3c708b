package dev.hustings.memory;

import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * A program's task, owed only by the processes that take part, together with wait-freedom if the program claims it.
 * Outputs are {@link Stance}s, or {@link Waits}.
 */
record ProgramTask(Problem<Stance, Decisions> task, IntSet processes, boolean isWaitFree)
        implements Problem<Object, Decisions> {

    /** What holds whatever the program: each process decides once. */
    static final ProgramTask ANY =
            new ProgramTask(new DecisionTask((process, value, before) -> Optional.empty()), IntSet.EMPTY, false);

    /** A process of a wait-free program has found nothing to do. Left alone, it would never finish. */
    record Waits() {}

    static ProgramTask of(Program<?, ?> program) {
        IntSet processes = IntSet.of(program.inputs().keySet().stream().mapToInt(process -> process));
        return new ProgramTask(program.task(), processes, program.isWaitFree());
    }

    @Override
    public Judge<Object, Decisions> judge(Lineup lineup) {
        Judge<Stance, Decisions> judge = task.judge(lineup);
        return new Judge<>() {
            @Override
            public Optional<Violation> observe(int position, Object output) {
                return output instanceof Stance stance
                        ? judge.observe(position, stance)
                        : Optional.of(new Violation(
                                SharedMemory.WAIT_FREEDOM,
                                lineup.describe(position) + " can do nothing until another process writes"));
            }

            @Override
            public IntStream waiting(IntPredicate crashed) {
                return judge.waiting(crashed).filter(processes::contains);
            }

            @Override
            public Decisions result() {
                return judge.result();
            }

            @Override
            public Optional<Violation> review(IntPredicate crashed) {
                return judge.review(crashed);
            }

            @Override
            public Optional<Violation> conclude(IntPredicate crashed) {
                return judge.conclude(crashed);
            }
        };
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return task.goal();
    }

    @Override
    public Optional<String> obstacleIn(Lineup lineup) {
        return lineup.initiators().anyMatch(processes::contains)
                ? task.obstacleIn(lineup)
                : Optional.of("no initiator takes steps of its own; those that do are "
                        + Text.some(processes.stream().boxed().toList(), lineup.topology()::name));
    }
}
