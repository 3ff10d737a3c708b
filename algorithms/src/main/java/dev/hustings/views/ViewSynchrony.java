package dev.hustings.views;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.views.history.Property;
import java.util.Optional;
import java.util.Set;

/**
 * View synchrony as a problem. Every run must keep the promised properties. A run with a workload reaches its goal when
 * on each side of the cuts that last, the live members are in one view of exactly themselves, and have delivered all
 * that was sent in it. A member is excused if it is blocked on a change of which half the members have crashed or are
 * behind such a cut, or if it waits to join and there is nobody else.
 */
public record ViewSynchrony(Set<Property> promised) implements Problem<GroupEvent, GroupResult> {
    /** The property that delivering a sender's messages out of order breaks, or with a gap inside one view. */
    public static final String SENDER_ORDER = "sender order";

    @Override
    public Judge<GroupEvent, GroupResult> judge(Lineup lineup) {
        return new GroupJudge(promised, lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "share one view, with all its messages delivered";
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public Optional<String> obstacleIn(Lineup lineup) {
        return lineup.deadLinks().isEmpty()
                ? Optional.empty()
                : Optional.of("members that a dead link parts can never share a view");
    }
}
