package dev.hustings.order;

import dev.hustings.order.Arrivals.Arrival;
import dev.hustings.protocol.Timer;
import java.time.Duration;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * Optimistic delivery: each packet some time after its arrival. Packets go in order of the times at which they were due
 * and not of when a timer fired, so a coarse timer makes the guesses late but not wrong.
 */
final class Guessing {
    /** Each wrong guess repeats those that still stand, so a member that lags stops guessing. */
    private static final int MOST_STANDING = 64;

    /** A packet that the sequencer never got, from a sender that has crashed, would make every later guess wrong. */
    private static final int MOST_IDLE_TICKS = 20;

    private static final long NO_ALARM = -1;

    /**
     * @param alarm the time for which the timer is set
     * @param standing optimistic deliveries that are not yet confirmed, oldest first
     */
    record Guesses(long alarm, PVector<Packet> standing) {
        static final Guesses NONE = new Guesses(NO_ALARM, TreePVector.empty());

        Guesses with(PVector<Packet> changed) {
            return new Guesses(alarm, changed);
        }
    }

    enum Alarm implements Timer {
        GUESS
    }

    private Guessing() {}

    static void arrive(Member me, Packet packet) {
        if (packet.mark().isBefore(me.log.delivered().expectedOf(packet.sender()))) {
            return;
        }
        long delay = !me.isSequencer()
                ? me.compensation.delayOf(packet.sender())
                : packet.sender() == me.seats.me() ? me.compensation.longest() : 0;
        me.arrivals = me.arrivals.plus(new Arrival(me.now() + delay, packet));
    }

    static void alarmRang(Member me) {
        me.guesses = new Guesses(NO_ALARM, me.guesses.standing);
    }

    /** Delivers optimistically each packet whose time has come. The sequencer's guesses are the order. */
    static void guess(Member me) {
        for (Arrival next = me.arrivals.first(); next != null && mayGuess(me); next = me.arrivals.first()) {
            if (next.due() > me.now()) {
                if (me.guesses.alarm == NO_ALARM || next.due() < me.guesses.alarm) {
                    me.effects.setTimer(Alarm.GUESS, Duration.ofNanos(next.due() - me.now()));
                    me.guesses = new Guesses(next.due(), me.guesses.standing);
                }
                return;
            }
            me.arrivals = me.arrivals.guessing(next.packet());
            me.guesses = me.guesses.with(me.guesses.standing.plus(next.packet()));
            me.tell(new Notice.Optimistic(next.packet()));
            if (me.isSequencer()) {
                Ordering.sequence(me, next);
            }
        }
    }

    /** Delivers the log's next packet for good, after taking back the guesses that it proves wrong. */
    static void confirm(Member me) {
        Checkpoint before = me.log.delivered();
        Log.Entry entry = me.log.get(before.packets());
        Packet packet = entry.packet();
        learn(me, entry, before.packets());
        me.log = me.log.deliveringNext();
        me.arrivals = me.arrivals.finalizing(packet);
        PVector<Packet> standing = me.guesses.standing;
        if (standing.isEmpty()) {
            me.tell(new Notice.Optimistic(packet));
            me.tell(new Notice.Delivered(before.messages(), true, packet));
        } else if (standing.get(0).isSameAs(packet)) {
            me.tell(new Notice.Delivered(before.messages(), true, packet));
            me.guesses = me.guesses.with(standing.minus(0));
        } else {
            me.tell(new Notice.Revoked());
            me.tell(new Notice.Optimistic(packet));
            me.tell(new Notice.Delivered(before.messages(), false, packet));
            PVector<Packet> rest = standing;
            int kept = 0;
            for (Packet other : standing) {
                if (other.sender() != packet.sender() || packet.mark().isBefore(other.mark())) {
                    me.tell(new Notice.Optimistic(other));
                    kept++;
                } else {
                    rest = rest.minus(kept);
                }
            }
            me.guesses = me.guesses.with(rest);
        }
    }

    /** Takes back every guess. The packets that are still here will be guessed afresh. */
    static void revoke(Member me) {
        if (!me.guesses.standing.isEmpty()) {
            me.tell(new Notice.Revoked());
        }
        me.guesses = me.guesses.with(TreePVector.empty());
        me.arrivals = me.arrivals.rewoundTo(me.log.delivered());
    }

    static void tick(Member me) {
        me.arrivals = me.arrivals.aging(MOST_IDLE_TICKS, sender -> me.isSequencer() || sender == me.seats.me());
        PVector<Packet> standing = me.guesses.standing;
        if (!standing.isEmpty()
                && standing.stream().anyMatch(packet -> me.arrivals.get(packet.sender(), packet.mark()) == null)) {
            revoke(me);
        }
    }

    private static boolean mayGuess(Member me) {
        return me.isSequencer() ? Ordering.maySequence(me) : me.guesses.standing.size() < MOST_STANDING;
    }

    private static void learn(Member me, Log.Entry entry, long index) {
        if (me.limits.compensates() && !me.isSequencer()) {
            Arrival arrival =
                    me.arrivals.get(entry.packet().sender(), entry.packet().mark());
            me.compensation = arrival == null || index < me.epoch().start()
                    ? me.compensation.after(-1, 0)
                    : me.compensation.learning(entry.packet().sender(), arrival.due(), entry.gap());
        }
    }
}
