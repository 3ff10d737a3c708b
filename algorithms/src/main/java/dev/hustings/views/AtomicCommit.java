package dev.hustings.views;

import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Ledger;
import dev.hustings.decision.Stance;
import dev.hustings.input.Names;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Input;
import dev.hustings.views.history.Property;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The atomic commitment problem. Its outputs are each participant's {@link Stance.Proposed vote} and
 * {@link Stance.Decided decision}, among the events of the group beneath. Every participant must decide, and install each view
 * that it is promised, unless it
 * crashes or is blocked on a view change of which half the members have crashed.
 */
public final class AtomicCommit implements Problem<Object, CommitResult> {
    /** All who decide reach the same decision. */
    public static final String AGREEMENT = "ACP1";

    /** Nobody commits unless all have voted yes. */
    public static final String UNANIMITY = "ACP2";

    /** All commit if nobody votes no, fails or is suspected. */
    public static final String NON_TRIVIALITY = "ACP3";

    /** A participant has suspected another for the first time, which is a reason to abort. */
    public record Suspected() {}

    /** It is also the input by which an application votes. */
    public enum Vote implements Input {
        YES,
        NO;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    public enum Decision {
        COMMIT,
        ABORT;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }

    private final Set<Property> beneath;

    /** Over strong-partial views. */
    public AtomicCommit() {
        this(Property.STRONG);
    }

    AtomicCommit(Set<Property> beneath) {
        this.beneath = beneath;
    }

    @Override
    public Judge<Object, CommitResult> judge(Lineup lineup) {
        return new CommitJudge(beneath, lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "decide";
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    private static Optional<Violation> rule(int position, Object decision, Ledger before) {
        Lineup lineup = before.lineup();
        for (var earlier : before.deciders().entrySet()) {
            if (!earlier.getKey().equals(decision)) {
                return Optional.of(new Violation(
                        AGREEMENT,
                        lineup.describe(position) + " decided " + decision + ", but "
                                + lineup.describe(earlier.getValue()) + " decided " + earlier.getKey()));
            }
        }
        // The first to commit answers for all who agree with it.
        return IntStream.range(
                        0, decision == Decision.COMMIT && before.deciders().isEmpty() ? lineup.size() : 0)
                .filter(voter -> before.proposals().get(voter) != Vote.YES)
                .mapToObj(voter -> new Violation(
                        UNANIMITY,
                        lineup.describe(position) + " decided commit, but " + lineup.describe(voter)
                                + " has not voted yes"))
                .findFirst();
    }

    private static final class CommitJudge implements Judge<Object, CommitResult> {
        private final Judge<Stance, Decisions> decisions;
        private final GroupJudge group;
        private final BitSet undecided = new BitSet();

        private final Lineup lineup;
        private OptionalInt aborter = OptionalInt.empty();
        private boolean mayAbort;

        CommitJudge(Set<Property> beneath, Lineup lineup) {
            this.lineup = lineup;
            decisions = new DecisionTask(AtomicCommit::rule).judge(lineup);
            group = new GroupJudge(beneath, lineup);
            undecided.set(0, lineup.size());
        }

        @Override
        public Optional<Violation> observe(int position, Object output) {
            if (output instanceof Suspected) {
                mayAbort = true;
                return Optional.empty();
            }
            if (output instanceof Stance.Proposed proposed) {
                mayAbort |= proposed.value() == Vote.NO;
            } else if (output instanceof Stance.Decided decided) {
                undecided.clear(position);
                if (decided.value() == Decision.ABORT && aborter.isEmpty()) {
                    aborter = OptionalInt.of(position);
                }
            }
            return output instanceof Stance stance
                    ? decisions.observe(position, stance)
                    : group.observe(position, (GroupEvent) output);
        }

        @Override
        public IntStream waiting(IntPredicate crashed) {
            return IntStream.range(0, lineup.size())
                    .filter(position ->
                            (group.owesView(position) || (undecided.get(position) && !group.hasRestarted(position)))
                                    && !crashed.test(position)
                                    && !group.isDormant(crashed)
                                    && !group.isBlockedForGood(position, crashed));
        }

        @Override
        public Optional<Violation> review(IntPredicate crashed) {
            return group.review(crashed);
        }

        @Override
        public Optional<Violation> conclude(IntPredicate crashed) {
            if (aborter.isPresent()
                    && !mayAbort
                    && IntStream.range(0, lineup.size()).noneMatch(crashed.or(group::hasRestarted))) {
                return Optional.of(new Violation(
                        NON_TRIVIALITY,
                        lineup.describe(aborter.getAsInt())
                                + " decided abort, but nobody voted no, failed or was suspected"));
            }
            // On actors, a step that was under way at the goal may have installed a view that others had no time for.
            return waiting(crashed).findAny().isEmpty() ? group.conclude(crashed) : Optional.empty();
        }

        @Override
        public CommitResult result() {
            return new CommitResult(decisions.result(), group.result());
        }
    }
}
