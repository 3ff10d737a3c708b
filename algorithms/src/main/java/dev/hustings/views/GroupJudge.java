package dev.hustings.views;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Channel;
import dev.hustings.views.history.Audit;
import dev.hustings.views.history.GroupHistory;
import dev.hustings.views.history.GroupHistory.Timeline;
import dev.hustings.views.history.Property;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Turns a run's outputs into a history for the {@link Audit}, and shows them to the run's {@link Convergence}. */
final class GroupJudge implements Judge<GroupEvent, GroupResult> {
    private static final long[] NONE = {};

    private final Set<Property> promised;
    private final Convergence goal;
    private final GroupHistory history = new GroupHistory(GroupHistory.MessageNames.NUMBERED);

    /** Of the latest incarnation at each position. */
    private final Timeline[] timelines;

    /** By the positions of receiver and sender, the last message delivered in the receiver's view, or 0. */
    private final long[][] lastDelivered;

    private IntPredicate crashedAtEnd = position -> false;

    GroupJudge(Set<Property> promised, Lineup lineup) {
        this.promised = promised;
        this.goal = new Convergence(promised.contains(Property.CLOSURE_OF_INSTALLATION), lineup);
        this.timelines = new Timeline[lineup.size()];
        this.lastDelivered = new long[lineup.size()][];
        Arrays.setAll(
                timelines, position -> history.process(goal.memberAt(position).toString()));
        Arrays.fill(lastDelivered, NONE);
    }

    Convergence goal() {
        return goal;
    }

    @Override
    public Optional<Violation> observe(int position, GroupEvent event) {
        if (event instanceof GroupEvent.Sent sent) {
            timelines[position].multicast(sent.count());
        } else if (event instanceof GroupEvent.Installed installed) {
            install(installed.me(), installed.view());
        } else if (event instanceof GroupEvent.Joining joining) {
            seat(joining.me());
        } else if (event instanceof GroupEvent.Outside outside) {
            seat(outside.me());
        } else if (event instanceof GroupEvent.Left) {
            timelines[position].leave();
        }
        goal.observe(position, event);
        return event instanceof GroupEvent.Delivered run ? deliver(position, run) : Optional.empty();
    }

    @Override
    public void setLastingCuts(Predicate<Channel> isCut) {
        goal.setLastingCuts(isCut);
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        return goal.waiting(crashed);
    }

    @Override
    public boolean isGoalMet(IntPredicate crashed) {
        return !goal.isBusy(crashed) && Judge.super.isGoalMet(crashed);
    }

    @Override
    public Optional<Violation> review(IntPredicate crashed) {
        crashedAtEnd = crashed;
        return Audit.ofPrefix(history).violations(promised).stream().findFirst();
    }

    @Override
    public Optional<Violation> conclude(IntPredicate crashed) {
        Set<Timeline> excused = IntStream.range(0, timelines.length)
                .filter(crashed.or(goal.idleForGood(crashed)))
                .mapToObj(position -> timelines[position])
                .collect(Collectors.toSet());
        return Audit.ofFinished(history, excused).lateViolation(promised);
    }

    @Override
    public GroupResult result() {
        return goal.result(history.viewCount(), crashedAtEnd);
    }

    private void install(Member member, View view) {
        seat(member);
        timelines[member.position()].install(
                view.id().toString(),
                () -> view.members().stream().map(Member::toString).toList());
        lastDelivered[member.position()] = NONE;
    }

    private Optional<Violation> deliver(int position, GroupEvent.Delivered run) {
        int from = run.sender().position();
        long last = run.first() + run.payloads().size() - 1;
        Timeline sender = goal.memberAt(from).equals(run.sender())
                ? timelines[from]
                : history.process(run.sender().toString());
        timelines[position].deliver(sender, run.first(), last);
        if (lastDelivered[position].length == 0) {
            lastDelivered[position] = new long[timelines.length];
        }
        long before = lastDelivered[position][from];
        lastDelivered[position][from] = last;
        return before == 0 || run.first() == before + 1
                ? Optional.empty()
                : Optional.of(new Violation(
                        ViewSynchrony.SENDER_ORDER,
                        goal.memberAt(position) + " delivers message " + run.first() + " of " + run.sender() + " after "
                                + before));
    }

    /** An incarnation that gives way to another without having left has crashed. */
    private void seat(Member member) {
        int position = member.position();
        if (!goal.memberAt(position).equals(member)) {
            if (!timelines[position].hasEnded()) {
                timelines[position].crash();
            }
            timelines[position] = history.process(member.toString());
            goal.seat(member);
        }
    }
}
