package dev.hustings.tasks;

import dev.hustings.bg.CommitAdopt;
import dev.hustings.bg.CommitAdopt.Grade;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Ledger;
import dev.hustings.memory.Program;
import dev.hustings.problem.Violation;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** The commit-adopt task (Gafni 2009, section 2.3), whose decisions are {@link Grade}s. */
public final class Grading {
    /** The property that is broken if one value is committed, and another is committed or adopted. */
    public static final String COHERENCE = "coherence";

    /** The property that a process breaks by only adopting, when nobody has yet proposed another value. */
    public static final String CONVERGENCE = "convergence";

    /** Validity, coherence and convergence. */
    public static final DecisionTask TASK = new DecisionTask(Grading::judge);

    private Grading() {}

    /** Commit-adopt on these inputs. It is wait-free, so any t below their number will do. */
    public static <V> Program<V, Grade<V>> program(List<V> inputs, int t) {
        return Program.of(new CommitAdopt<>(), inputs, t, TASK);
    }

    private static Optional<Violation> judge(int process, Object decision, Ledger before) {
        var grade = (Grade<?>) decision;
        Supplier<String> told = () -> before.lineup().describe(process) + " decided to " + grade;
        if (!before.wasProposed(grade.value())) {
            return Optional.of(new Violation(DecisionTask.VALIDITY, told.get() + ", which nobody proposed"));
        }
        if (!grade.committed() && before.proposals().values().stream().allMatch(grade.value()::equals)) {
            return Optional.of(new Violation(CONVERGENCE, told.get() + ", though nobody had proposed anything else"));
        }
        // Three different grades hold two values. So they hold no commit, or coherence is broken already.
        return before.deciders().entrySet().stream()
                .limit(3)
                .filter(earlier -> clash(grade, (Grade<?>) earlier.getKey()))
                .findFirst()
                .map(earlier -> new Violation(
                        COHERENCE,
                        told.get() + ", but " + before.lineup().describe(earlier.getValue()) + " to "
                                + earlier.getKey()));
    }

    private static boolean clash(Grade<?> one, Grade<?> other) {
        return (one.committed() || other.committed()) && !one.value().equals(other.value());
    }
}
