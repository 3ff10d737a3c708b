package dev.hustings.decision;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import java.util.Optional;

/**
 * A task in which each processor that takes part decides once. A rule says which decisions are allowed. Those that
 * take part are the initiators, and whoever has proposed.
 */
public record DecisionTask(Rule rule) implements Problem<Stance, Decisions> {
    /** The property that too many different decisions break. It is uniform: those of crashed processors count. */
    public static final String AGREEMENT = "agreement";

    /** The property that deciding what nobody proposed breaks. */
    public static final String VALIDITY = "validity";

    /** The property that deciding twice, or recalling another decision, breaks. */
    public static final String INTEGRITY = "one decision each";

    /** Everyone decides the same value, which someone proposed. */
    public static final DecisionTask CONSENSUS = agreeingOn(1);

    /** Judges one processor's decision, given those before it. */
    @FunctionalInterface
    public interface Rule {
        Optional<Violation> judge(int position, Object value, Ledger before);
    }

    /** Set agreement: each decision was proposed, and at most this many differ. */
    public static DecisionTask agreeingOn(int most) {
        return new DecisionTask((position, value, before) -> {
            if (!before.wasProposed(value)) {
                return Optional.of(
                        new Violation(VALIDITY, before.describe(position, value) + ", which nobody proposed"));
            }
            return before.dissent(position, value, most).map(how -> new Violation(AGREEMENT, how));
        });
    }

    @Override
    public Judge<Stance, Decisions> judge(Lineup lineup) {
        return new DecisionJudge(rule, lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "decide";
    }
}
