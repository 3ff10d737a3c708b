package dev.hustings.order;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.random.Dice;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.BinaryOperator;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Judges total order in memory that does not grow with the run. It keeps no sequence, only a running digest of each
 * member's, and the digests of the longest sequence at its most recent packets. A member that is further behind than
 * those is judged when it catches up, since a digest covers all that came before.
 */
final class OrderJudge implements Judge<Notice, OrderResult> {
    private static final int DIGESTS_KEPT = 1 << 14;
    private static final Comparator<Mark> BY_AGE =
            Comparator.comparingInt(Mark::incarnation).thenComparingLong(Mark::number);

    /** One member, in its present incarnation. */
    private static final class Life {
        final Deque<Packet> guesses = new ArrayDeque<>();
        int incarnation;
        long position;
        OptionalLong digest = OptionalLong.of(0);
        boolean started;
        boolean recovering;
        boolean finished;
        boolean sequences;
    }

    private final OrderProblem problem;
    private final Lineup lineup;
    private final Life[] lives;

    /** By sender, the packets that nobody has delivered yet. */
    private final List<Deque<Packet>> undelivered;

    /** By the position at the end of a packet, oldest first. */
    private final Map<Long, Long> digests = new LinkedHashMap<>(Map.of(0L, 0L));

    /** By sender, its last packet in the present order. */
    private final Map<Integer, Mark> latest = new HashMap<>();

    /** By sender, its last packet in the orders that were lost. */
    private final Map<Integer, Mark> lost = new HashMap<>();

    /** The members that have yet to hear that the order began afresh. */
    private final BitSet unaware = new BitSet();

    private int debtor;
    private long oldest;
    private long length;
    private long confirmations;
    private long hits;
    private int failovers;
    private long snapshots;
    private long refused;

    OrderJudge(OrderProblem problem, Lineup lineup) {
        this.problem = problem;
        this.lineup = lineup;
        this.lives = Stream.generate(Life::new).limit(lineup.size()).toArray(Life[]::new);
        this.undelivered = Stream.<Deque<Packet>>generate(ArrayDeque::new)
                .limit(lineup.size())
                .toList();
    }

    @Override
    public Optional<Violation> observe(int member, Notice notice) {
        Life life = lives[member];
        if (notice instanceof Notice.Optimistic optimistic) {
            life.guesses.add(optimistic.packet());
        } else if (notice instanceof Notice.Delivered delivered) {
            return deliver(member, delivered);
        } else if (notice instanceof Notice.Sent sent) {
            undelivered.get(member).add(sent.packet());
        } else if (notice instanceof Notice.Revoked) {
            life.guesses.clear();
        } else if (notice instanceof Notice.Restored restored) {
            return restore(member, restored.position());
        } else if (notice instanceof Notice.Afresh) {
            return afresh(member);
        } else if (notice instanceof Notice.Started started) {
            lives[member] = new Life();
            lives[member].started = true;
            lives[member].incarnation = started.incarnation();
            lives[member].recovering = started.incarnation() > 0;
        } else if (notice instanceof Notice.Sequencer sequencer) {
            life.sequences = sequencer.position() == member;
            failovers = Math.max(failovers, sequencer.epoch());
        } else if (notice instanceof Notice.Refused refusal) {
            refused += refusal.multicast().payloads().size();
        } else {
            life.recovering &= !(notice instanceof Notice.Recovered);
            life.finished |= notice instanceof Notice.Finished;
        }
        return Optional.empty();
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        IntStream owing = IntStream.range(0, lives.length).filter(member -> !crashed.test(member) && owes(member));
        for (int member = 0; member < lives.length; member++) {
            if (!crashed.test(member) && (lives[member].started || lineup.isInitiator(member))) {
                return owing;
            }
        }
        // Nobody is left to wake the others.
        return IntStream.empty();
    }

    /** Whoever owed something at the last output nearly always still does. */
    @Override
    public boolean isGoalMet(IntPredicate crashed) {
        if (lives[debtor].started && !crashed.test(debtor) && owes(debtor)) {
            return false;
        }
        OptionalInt next = waiting(crashed).findAny();
        debtor = next.orElse(debtor);
        return next.isEmpty();
    }

    @Override
    public OrderResult result() {
        return new OrderResult(length, confirmations, hits, failovers, snapshots, refused);
    }

    private boolean owes(int member) {
        Life life = lives[member];
        Packet last = undelivered.get(member).peekLast();
        return !life.finished
                || life.recovering
                || life.position < length
                || (last != null && last.mark().incarnation() == life.incarnation);
    }

    private Optional<Violation> deliver(int member, Notice.Delivered delivered) {
        Life life = lives[member];
        Packet packet = delivered.packet();
        long sinceWarmUp = delivered.position() - problem.warmUp();
        if (!life.sequences && sinceWarmUp >= 0 && sinceWarmUp < problem.measured()) {
            confirmations++;
            hits += delivered.asGuessed() ? 1 : 0;
        }
        Packet guess = life.guesses.poll();
        if (guess == null || !guess.isSameAs(packet)) {
            return broken(
                    OrderProblem.REVOCATION,
                    member,
                    "delivered " + packet.name() + " while its oldest guess was "
                            + (guess == null ? "nothing" : guess.name()));
        }
        long from = life.position;
        if (delivered.position() != from) {
            return broken(
                    OrderProblem.TOTAL_ORDER,
                    member,
                    "delivered at position " + delivered.position() + " after " + from + " payloads");
        }
        life.position += packet.payloads().size();
        OptionalLong before = life.digest.isPresent() ? life.digest : digestAt(from);
        life.digest = before.isEmpty() ? before : OptionalLong.of(Dice.mix(before.getAsLong(), packet.hashCode()));
        if (from < length && (life.position < oldest || life.digest.isEmpty())) {
            return Optional.empty();
        }
        if (from == length ? !before.equals(digestAt(from)) : !life.digest.equals(digestAt(life.position))) {
            return broken(
                    OrderProblem.TOTAL_ORDER,
                    member,
                    "delivered " + packet.name() + " at position " + from
                            + ", and up to there its sequence differs from another member's");
        }
        return from == length ? extend(member, packet, life.digest.orElseThrow()) : Optional.empty();
    }

    private Optional<Violation> extend(int member, Packet packet, long digest) {
        length += packet.payloads().size();
        digests.put(length, digest);
        if (digests.size() > DIGESTS_KEPT) {
            digests.remove(oldest);
            oldest = digests.keySet().iterator().next();
        }
        Mark previous = latest.put(packet.sender(), packet.mark());
        Mark lastLost = lost.get(packet.sender());
        if (lastLost != null && BY_AGE.compare(packet.mark(), lastLost) <= 0) {
            // A lost order has had this packet, so only its turn is left to judge.
            return previous == null || follows(packet.mark(), previous)
                    ? Optional.empty()
                    : broken(OrderProblem.SENDER_ORDER, member, "delivered " + packet.name() + " out of its turn");
        }
        Deque<Packet> sent = packet.sender() >= 0 && packet.sender() < lives.length
                ? undelivered.get(packet.sender())
                : new ArrayDeque<>();
        if (!sent.contains(packet)) {
            return broken(
                    OrderProblem.INTEGRITY,
                    member,
                    "delivered " + packet.name() + ", which was never sent like that, or is past its turn");
        }
        sent.removeIf(earlier -> earlier.mark().incarnation() < packet.mark().incarnation());
        Packet due = sent.remove();
        return due.isSameAs(packet)
                ? Optional.empty()
                : broken(OrderProblem.SENDER_ORDER, member, "delivered " + packet.name() + " before " + due.name());
    }

    private static boolean follows(Mark next, Mark previous) {
        return next.incarnation() == previous.incarnation()
                ? next.number() == previous.number() + 1
                : next.incarnation() > previous.incarnation();
    }

    /** The first to say so ends the old order, which it may only if all have restarted and none has recovered. */
    private Optional<Violation> afresh(int member) {
        if (!unaware.get(member)) {
            for (int other = 0; other < lives.length; other++) {
                if (!lives[other].recovering) {
                    return broken(
                            OrderProblem.TOTAL_ORDER,
                            member,
                            "started afresh while " + lineup.describe(other) + " still remembered the order");
                }
            }
            forgetWhatNoLifeHasDelivered();
            unaware.set(0, lives.length);
        }
        unaware.clear(member);
        return Optional.empty();
    }

    private void forgetWhatNoLifeHasDelivered() {
        Life furthest = Collections.max(Arrays.asList(lives), Comparator.comparingLong(life -> life.position));
        length = furthest.position;
        digests.keySet().removeIf(position -> position > length);
        if (digests.isEmpty()) {
            digests.put(length, furthest.digest.orElse(0));
            oldest = length;
        }
        latest.forEach((sender, mark) -> lost.merge(sender, mark, BinaryOperator.maxBy(BY_AGE)));
        latest.clear();
    }

    private Optional<Violation> restore(int member, long position) {
        Life life = lives[member];
        snapshots++;
        if (!life.guesses.isEmpty()) {
            return broken(
                    OrderProblem.REVOCATION,
                    member,
                    "was restored while its guess of " + life.guesses.element().name() + " stood");
        }
        if (position < life.position || (position >= oldest && !digests.containsKey(position))) {
            return broken(
                    OrderProblem.TOTAL_ORDER,
                    member,
                    "went from position " + life.position + " to a snapshot at " + position
                            + ", which is no later point of the order");
        }
        life.position = position;
        life.digest = digestAt(position);
        return Optional.empty();
    }

    private OptionalLong digestAt(long position) {
        Long digest = digests.get(position);
        return digest == null ? OptionalLong.empty() : OptionalLong.of(digest);
    }

    private Optional<Violation> broken(String property, int member, String deed) {
        return Optional.of(new Violation(property, lineup.describe(member) + " " + deed));
    }
}
