package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.views.history.Audit;
import dev.hustings.views.history.GroupHistory;
import dev.hustings.views.history.GroupHistory.Timeline;
import dev.hustings.views.history.Property;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns a run's outputs into a history for the {@link Audit}, and knows when the goal is met. */
final class GroupJudge implements Judge<GroupEvent, GroupResult> {
    /** What is known of the latest incarnation at one position. */
    private final class Seat {
        final Member member;
        final Timeline timeline;

        /** By the sender's position, the number of the last message delivered in the present view, or 0. */
        long[] lastDelivered = {};

        @Nullable
        View view;

        @Nullable
        View blockedOn;

        long deliveredInView;

        /** Whether another has installed a view that this member is promised to install too. */
        boolean owesView;

        Seat(Member member) {
            this.member = member;
            this.timeline = timelineOf(member);
        }
    }

    private final Set<Property> promised;
    private final GroupHistory history = new GroupHistory(GroupHistory.MessageNames.NUMBERED);
    private final Map<Member, Timeline> timelines = new HashMap<>();
    private final Map<ViewId, Long> sentIn = new HashMap<>();
    private final Seat[] seats;
    private final BitSet busy = new BitSet();
    private final BitSet awake = new BitSet();
    private IntPredicate crashedAtEnd = position -> false;
    private long deliveries;

    GroupJudge(Set<Property> promised, Lineup lineup) {
        this.promised = promised;
        this.seats = new Seat[lineup.size()];
        Arrays.setAll(seats, position -> new Seat(Member.first(position)));
        busy.set(0, seats.length);
        lineup.initiators().forEach(awake::set);
    }

    @Override
    public Optional<Violation> observe(int position, GroupEvent event) {
        busy.set(position, !(event instanceof GroupEvent.Idle));
        awake.set(position);
        Seat seat = seats[position];
        if (event instanceof GroupEvent.Delivered delivered) {
            return deliver(seat, delivered);
        } else if (event instanceof GroupEvent.Sent sent) {
            seat.timeline.multicast(sent.count());
            sentIn.merge(requireNonNull(seat.view, "a view to send in").id(), (long) sent.count(), Long::sum);
        } else if (event instanceof GroupEvent.Installed installed) {
            install(seatOf(installed.me()), installed.view());
        } else if (event instanceof GroupEvent.Joining joining) {
            seatOf(joining.me());
        } else if (event instanceof GroupEvent.Outside outside) {
            seatOf(outside.me());
        } else if (event instanceof GroupEvent.Left) {
            seat.timeline.leave();
            seat.view = null;
        } else if (event instanceof GroupEvent.Blocked blocked) {
            seat.blockedOn = blocked.pending();
        } else if (event instanceof GroupEvent.Resumed) {
            seat.blockedOn = null;
        }
        return Optional.empty();
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        if (isDormant(crashed)) {
            return IntStream.empty();
        }
        if (!areAll(busy, crashed)) {
            return busy.stream().filter(crashed.negate());
        }
        List<Member> live = seats(crashed.or(position -> isBlockedForGood(position, crashed))
                        .negate())
                .map(seat -> seat.member)
                .toList();
        if (live.isEmpty()) {
            return IntStream.empty();
        }
        if (live.stream().anyMatch(member -> seats[member.position()].owesView)) {
            return live.stream().mapToInt(Member::position).filter(position -> seats[position].owesView);
        }
        View common = seats[live.get(0).position()].view;
        if (common == null || !common.members().equals(live)) {
            return common == null && live.size() == 1
                    ? IntStream.empty()
                    : live.stream().mapToInt(Member::position);
        }
        long sent = sentIn.getOrDefault(common.id(), 0L);
        return live.stream().mapToInt(Member::position).filter(position -> {
            Seat seat = seats[position];
            return seat.view == null || !seat.view.id().equals(common.id()) || seat.deliveredInView != sent;
        });
    }

    @Override
    public Optional<Violation> review(IntPredicate crashed) {
        crashedAtEnd = crashed;
        return Audit.ofPrefix(history).violations(promised).stream().findFirst();
    }

    @Override
    public Optional<Violation> conclude(IntPredicate crashed) {
        Set<Timeline> excused = seats(
                        crashed.or(position -> !awake.get(position) || isBlockedForGood(position, crashed)))
                .map(seat -> seat.timeline)
                .collect(Collectors.toSet());
        return Audit.ofFinished(history, excused).violations(promised).stream().findFirst();
    }

    @Override
    public GroupResult result() {
        Map<ViewId, View> current = new LinkedHashMap<>();
        List<Member> blocked = new ArrayList<>();
        seats(crashedAtEnd.negate()).forEach(seat -> {
            if (seat.blockedOn != null) {
                blocked.add(seat.member);
            } else if (seat.view != null) {
                current.putIfAbsent(seat.view.id(), seat.view);
            }
        });
        return new GroupResult(
                List.copyOf(current.values()),
                history.viewCount(),
                sentIn.values().stream().mapToLong(Long::longValue).sum(),
                deliveries,
                List.copyOf(blocked),
                seats(crashedAtEnd).map(seat -> seat.member).toList());
    }

    /** Whether it is blocked on a change that has lost half its members, which no heal is sure to mend. */
    boolean isBlockedForGood(int position, IntPredicate crashed) {
        View pending = seats[position].blockedOn;
        Predicate<Member> isDead = member ->
                crashed.test(member.position()) || seats[member.position()].member.restarts() > member.restarts();
        return pending != null && 2 * pending.members().stream().filter(isDead).count() >= pending.size();
    }

    /** Whether all who had started have crashed, so that nobody is left to wake the rest. */
    boolean isDormant(IntPredicate crashed) {
        return areAll(awake, crashed);
    }

    /** Whether another has installed a view that this member is promised to install too, and has not. */
    boolean owesView(int position) {
        return seats[position].owesView;
    }

    boolean hasRestarted(int position) {
        return seats[position].member.restarts() > 0;
    }

    // This runs at every output, and so is spared a stream.
    private static boolean areAll(BitSet positions, IntPredicate condition) {
        int position = positions.nextSetBit(0);
        while (position >= 0 && condition.test(position)) {
            position = positions.nextSetBit(position + 1);
        }
        return position < 0;
    }

    private void install(Seat seat, View view) {
        if (sentIn.putIfAbsent(view.id(), 0L) == null && promised.contains(Property.CLOSURE_OF_INSTALLATION)) {
            view.members()
                    .forEach(member ->
                            seats[member.position()].owesView |= seats[member.position()].member.equals(member));
        }
        seat.owesView = false;
        seat.timeline.install(
                view.id().toString(),
                () -> view.members().stream().map(Member::toString).toList());
        seat.view = view;
        seat.deliveredInView = 0;
        seat.lastDelivered = new long[0];
    }

    private Optional<Violation> deliver(Seat seat, GroupEvent.Delivered run) {
        int from = run.sender().position();
        Timeline sender = seats[from].member.equals(run.sender()) ? seats[from].timeline : timelineOf(run.sender());
        int count = run.payloads().size();
        if (count == 0) {
            return Optional.empty();
        }
        seat.timeline.deliver(sender, run.first(), run.first() + count - 1);
        deliveries += count;
        seat.deliveredInView += count;
        if (seat.lastDelivered.length == 0) {
            seat.lastDelivered = new long[seats.length];
        }
        long last = seat.lastDelivered[from];
        seat.lastDelivered[from] = run.first() + count - 1;
        return last == 0 || run.first() == last + 1
                ? Optional.empty()
                : Optional.of(new Violation(
                        ViewSynchrony.SENDER_ORDER,
                        seat.member + " delivers message " + run.first() + " of " + run.sender() + " after " + last));
    }

    private Seat seatOf(Member member) {
        Seat old = seats[member.position()];
        if (!old.member.equals(member)) {
            if (!old.timeline.hasEnded()) {
                old.timeline.crash();
            }
            seats[member.position()] = new Seat(member);
        }
        return seats[member.position()];
    }

    private Timeline timelineOf(Member member) {
        return timelines.computeIfAbsent(member, unused -> history.process(member.toString()));
    }

    private Stream<Seat> seats(IntPredicate which) {
        return IntStream.range(0, seats.length).filter(which).mapToObj(position -> seats[position]);
    }
}
