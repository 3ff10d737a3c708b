package dev.hustings.views;

import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Ledger;
import dev.hustings.decision.Stance;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Channel;
import dev.hustings.views.history.Property;
import java.util.BitSet;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Judges the decisions of one atomic commitment, and the views beneath it. */
final class CommitJudge implements Judge<Object, CommitResult> {
    private final Judge<Stance, Decisions> decisions;
    private final GroupJudge group;
    private final BitSet undecided = new BitSet();
    private final Lineup lineup;
    private OptionalInt aborter = OptionalInt.empty();
    private boolean mayAbort;

    CommitJudge(Set<Property> beneath, Lineup lineup) {
        this.lineup = lineup;
        decisions = new DecisionTask(CommitJudge::rule).judge(lineup);
        group = new GroupJudge(beneath, lineup);
        undecided.set(0, lineup.size());
    }

    @Override
    public Optional<Violation> observe(int position, Object output) {
        if (output instanceof AtomicCommit.Suspected) {
            mayAbort = true;
            return Optional.empty();
        }
        if (output instanceof Stance.Proposed proposed) {
            mayAbort |= proposed.value() == AtomicCommit.Vote.NO;
        } else if (output instanceof Stance.Decided decided) {
            undecided.clear(position);
            if (decided.value() == AtomicCommit.Decision.ABORT && aborter.isEmpty()) {
                aborter = OptionalInt.of(position);
            }
        }
        return output instanceof GroupEvent event
                ? group.observe(position, event)
                : decisions.observe(position, (Stance) output);
    }

    @Override
    public void setLastingCuts(Predicate<Channel> isCut) {
        group.setLastingCuts(isCut);
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        return IntStream.range(0, lineup.size()).filter(position -> waits(position, crashed));
    }

    @Override
    public boolean isGoalMet(IntPredicate crashed) {
        int first = undecided.nextSetBit(0);
        return (first < 0 || !waits(first, crashed)) && Judge.super.isGoalMet(crashed);
    }

    @Override
    public Optional<Violation> review(IntPredicate crashed) {
        return group.review(crashed);
    }

    @Override
    public Optional<Violation> conclude(IntPredicate crashed) {
        if (aborter.isPresent()
                && !mayAbort
                && IntStream.range(0, lineup.size()).noneMatch(crashed.or(this::hasRestarted))) {
            return Optional.of(new Violation(
                    AtomicCommit.NON_TRIVIALITY,
                    lineup.describe(aborter.getAsInt())
                            + " decided abort, but nobody voted no, failed or was suspected"));
        }
        // On actors, a step that was under way at the goal may have installed a view that others had no time for.
        return isGoalMet(crashed) ? group.conclude(crashed) : Optional.empty();
    }

    @Override
    public CommitResult result() {
        return new CommitResult(decisions.result(), group.result());
    }

    private boolean waits(int position, IntPredicate crashed) {
        Convergence views = group.goal();
        return (views.owesView(position) || (undecided.get(position) && !hasRestarted(position)))
                && !crashed.test(position)
                && !views.isDormant(crashed)
                && !views.isBlockedForGood(position, crashed);
    }

    private boolean hasRestarted(int position) {
        return group.goal().memberAt(position).restarts() > 0;
    }

    private static Optional<Violation> rule(int position, Object decision, Ledger before) {
        Optional<Violation> dissent =
                before.dissent(position, decision, 1).map(how -> new Violation(AtomicCommit.AGREEMENT, how));
        // The first to commit answers for all who agree with it.
        if (dissent.isPresent()
                || decision != AtomicCommit.Decision.COMMIT
                || !before.deciders().isEmpty()) {
            return dissent;
        }
        Lineup lineup = before.lineup();
        return IntStream.range(0, lineup.size())
                .filter(voter -> before.proposals().get(voter) != AtomicCommit.Vote.YES)
                .mapToObj(voter -> new Violation(
                        AtomicCommit.UNANIMITY,
                        before.describe(position, decision) + ", but " + lineup.describe(voter) + " has not voted yes"))
                .findFirst();
    }
}
