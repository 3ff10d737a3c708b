package dev.hustings.views;

import static java.util.Objects.requireNonNull;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The goal of a group's run: on each side of the cuts that last, the live members share one view of exactly
 * themselves, and have delivered all that was sent in it.
 */
final class Convergence {
    /** What is known of the latest incarnation at one position. */
    private static final class Seat {
        final Member member;

        @Nullable
        View view;

        @Nullable
        View blockedOn;

        long deliveredInView;

        /** Whether another has installed a view that this member is promised to install too. */
        boolean owesView;

        Seat(Member member) {
            this.member = member;
        }
    }

    private final boolean viewsAreOwed;
    private final Seat[] seats;
    private final Map<ViewId, Long> sentIn = new HashMap<>();
    private final BitSet busy = new BitSet();
    private final BitSet awake = new BitSet();
    private Predicate<Channel> isCut = channel -> false;
    private long deliveries;

    /** {@code viewsAreOwed} is whether all members of an installed view must install it. */
    Convergence(boolean viewsAreOwed, Lineup lineup) {
        this.viewsAreOwed = viewsAreOwed;
        this.seats = new Seat[lineup.size()];
        Arrays.setAll(seats, position -> new Seat(Member.first(position)));
        busy.set(0, seats.length);
        lineup.initiators().forEach(awake::set);
    }

    void observe(int position, GroupEvent event) {
        busy.set(position, !(event instanceof GroupEvent.Idle));
        awake.set(position);
        Seat seat = seats[position];
        if (event instanceof GroupEvent.Delivered run) {
            deliveries += run.payloads().size();
            seat.deliveredInView += run.payloads().size();
        } else if (event instanceof GroupEvent.Sent sent) {
            sentIn.merge(requireNonNull(seat.view, "a view to send in").id(), (long) sent.count(), Long::sum);
        } else if (event instanceof GroupEvent.Installed installed) {
            install(seat, installed.view());
        } else if (event instanceof GroupEvent.Left) {
            seat.view = null;
        } else if (event instanceof GroupEvent.Blocked blocked) {
            seat.blockedOn = blocked.pending();
        } else if (event instanceof GroupEvent.Resumed) {
            seat.blockedOn = null;
        }
    }

    /** A new incarnation has taken its position. */
    void seat(Member member) {
        seats[member.position()] = new Seat(member);
    }

    Member memberAt(int position) {
        return seats[position].member;
    }

    void setLastingCuts(Predicate<Channel> cuts) {
        isCut = cuts;
    }

    /** Whether a live member has work in hand. It is asked at every output, and nearly always settles the matter. */
    boolean isBusy(IntPredicate crashed) {
        return !areAll(busy, crashed) && !isDormant(crashed);
    }

    IntStream waiting(IntPredicate crashed) {
        if (isDormant(crashed)) {
            return IntStream.empty();
        }
        if (isBusy(crashed)) {
            return busy.stream().filter(crashed.negate());
        }
        IntSet live = IntSet.of(IntStream.range(0, seats.length))
                .filter(position -> !crashed.test(position) && !isBlockedForGood(position, crashed));
        IntSet waiting = live.filter(this::owesView);
        for (IntSet rest = live; waiting.isEmpty() && !rest.isEmpty(); ) {
            int first = rest.first();
            IntSet side = live.filter(position -> !areParted(first, position));
            waiting = unsettled(side);
            rest = rest.minus(side);
        }
        return waiting.stream();
    }

    /** Whether it is blocked on a change of which half the members have crashed, or are behind a cut that lasts. */
    boolean isBlockedForGood(int position, IntPredicate crashed) {
        View pending = seats[position].blockedOn;
        Predicate<Member> isGone = member -> crashed.test(member.position())
                || memberAt(member.position()).restarts() > member.restarts()
                || areParted(position, member.position());
        return pending != null && 2 * pending.members().stream().filter(isGone).count() >= pending.size();
    }

    /**
     * Those who count as crashed once the goal is met: who never started, or are blocked for good. A replay is told that
     * the goal was met but not which cuts last, so there it is enough to be blocked.
     */
    IntPredicate idleForGood(IntPredicate crashed) {
        boolean seesGoalMet = waiting(crashed).findAny().isEmpty();
        return position -> !awake.get(position)
                || (seesGoalMet ? isBlockedForGood(position, crashed) : seats[position].blockedOn != null);
    }

    /** Whether all who had started have crashed, so that nobody is left to wake the rest. */
    boolean isDormant(IntPredicate crashed) {
        return areAll(awake, crashed);
    }

    boolean owesView(int position) {
        return seats[position].owesView;
    }

    GroupResult result(int installed, IntPredicate crashed) {
        Map<ViewId, View> current = new LinkedHashMap<>();
        List<Member> blocked = new ArrayList<>();
        List<Member> dead = new ArrayList<>();
        for (Seat seat : seats) {
            if (crashed.test(seat.member.position())) {
                dead.add(seat.member);
            } else if (seat.blockedOn != null) {
                blocked.add(seat.member);
            } else if (seat.view != null) {
                current.putIfAbsent(seat.view.id(), seat.view);
            }
        }
        long multicasts = sentIn.values().stream().mapToLong(Long::longValue).sum();
        return new GroupResult(
                List.copyOf(current.values()),
                installed,
                multicasts,
                deliveries,
                List.copyOf(blocked),
                List.copyOf(dead));
    }

    /** A joiner that is alone has nobody to join. */
    private IntSet unsettled(IntSet side) {
        View common = seats[side.first()].view;
        if (common == null
                || !common.members()
                        .equals(side.stream().mapToObj(this::memberAt).toList())) {
            return common == null && side.size() == 1 ? IntSet.EMPTY : side;
        }
        long sent = sentIn.getOrDefault(common.id(), 0L);
        return side.filter(position -> {
            Seat seat = seats[position];
            return seat.view == null || !seat.view.id().equals(common.id()) || seat.deliveredInView != sent;
        });
    }

    private boolean areParted(int one, int other) {
        return one != other && isCut.test(channel(one, other)) && isCut.test(channel(other, one));
    }

    private Channel channel(int from, int to) {
        return new Channel(from, new Seats(from, seats.length).port(to).index());
    }

    private void install(Seat seat, View view) {
        if (sentIn.putIfAbsent(view.id(), 0L) == null && viewsAreOwed) {
            for (Member member : view.members()) {
                seats[member.position()].owesView |= memberAt(member.position()).equals(member);
            }
        }
        seat.owesView = false;
        seat.view = view;
        seat.deliveredInView = 0;
    }

    private static boolean areAll(BitSet positions, IntPredicate condition) {
        int position = positions.nextSetBit(0);
        while (position >= 0 && condition.test(position)) {
            position = positions.nextSetBit(position + 1);
        }
        return position < 0;
    }
}
