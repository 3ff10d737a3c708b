package dev.hustings.order;

import dev.hustings.layers.IntSet;
import dev.hustings.values.IntMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.PSortedSet;
import org.pcollections.TreePMap;
import org.pcollections.TreePSet;

/**
 * The packets that have arrived and are not yet final, with the time at which each is due for optimistic delivery.
 * Immutable.
 *
 * @param upcoming of each sender, the packet that is next for optimistic delivery, if it is here
 * @param holding the senders whose lanes hold any packet
 */
record Arrivals(PSortedSet<Arrival> upcoming, IntSet holding, IntMap<Lane> lanes) {
    static final Arrivals NONE = new Arrivals(TreePSet.<Arrival>empty(), IntSet.EMPTY, IntMap.empty());

    record Arrival(long due, Packet packet) implements Comparable<Arrival> {
        @Override
        public int compareTo(Arrival other) {
            if (due != other.due) {
                return Long.compare(due, other.due);
            }
            int byAge = Long.compare(packet.mark().number(), other.packet.mark().number());
            return byAge != 0 ? byAge : Integer.compare(packet.sender(), other.packet.sender());
        }
    }

    /**
     * One sender's packets.
     *
     * @param unguessed the mark of the first that has not been delivered optimistically
     * @param idle for how many ticks it has held packets of which none became final
     */
    record Lane(Mark unguessed, int idle, PSortedMap<Mark, Arrival> packets) {
        static final Lane EMPTY = new Lane(Mark.FIRST, 0, TreePMap.<Mark, Arrival>empty());

        @Nullable
        Arrival upcoming() {
            Arrival next = packets.get(unguessed);
            if (next != null || packets.isEmpty()) {
                return next;
            }
            Map.Entry<Mark, Arrival> reborn = packets.ceilingEntry(new Mark(unguessed.incarnation() + 1, 0));
            return reborn != null && reborn.getKey().continues(unguessed) ? reborn.getValue() : null;
        }

        Lane from(Mark expected, Mark nowUnguessed) {
            PSortedMap<Mark, Arrival> rest = packets;
            while (!rest.isEmpty() && rest.firstKey().isBefore(expected)) {
                rest = rest.minusFirstEntry();
            }
            return new Lane(nowUnguessed, 0, rest);
        }
    }

    @Nullable
    Arrival get(int sender, Mark mark) {
        return lane(sender).packets.get(mark);
    }

    @Nullable
    Arrival first() {
        return upcoming.isEmpty() ? null : upcoming.first();
    }

    Arrivals plus(Arrival arrival) {
        Packet packet = arrival.packet;
        Lane lane = lane(packet.sender());
        return lane.packets.containsKey(packet.mark())
                ? this
                : with(packet.sender(), new Lane(lane.unguessed, lane.idle, lane.packets.plus(packet.mark(), arrival)));
    }

    Arrivals guessing(Packet packet) {
        Lane lane = lane(packet.sender());
        return with(packet.sender(), new Lane(packet.mark().next(), lane.idle, lane.packets));
    }

    Arrivals finalizing(Packet packet) {
        Lane lane = lane(packet.sender());
        Mark next = packet.mark().next();
        return with(packet.sender(), lane.from(next, lane.unguessed.isBefore(next) ? next : lane.unguessed));
    }

    /** Only the packets that come after this point, none of them delivered optimistically. */
    Arrivals rewoundTo(Checkpoint delivered) {
        SortedSet<Integer> senders = new TreeSet<>(lanes.keySet());
        senders.addAll(delivered.expected().keySet());
        Arrivals arrivals = this;
        for (int sender : senders) {
            Mark expected = delivered.expectedOf(sender);
            arrivals = arrivals.with(sender, lane(sender).from(expected, expected));
        }
        return arrivals;
    }

    /** A tick later, and without the packets of each sender that has been idle for too long. */
    Arrivals aging(int mostIdle, IntPredicate keeps) {
        Arrivals arrivals = this;
        for (int sender = holding.first(); sender >= 0; sender = holding.after(sender)) {
            Lane lane = lane(sender);
            if (!keeps.test(sender)) {
                arrivals = arrivals.with(
                        sender,
                        lane.idle < mostIdle
                                ? new Lane(lane.unguessed, lane.idle + 1, lane.packets)
                                : new Lane(lane.unguessed, 0, Lane.EMPTY.packets));
            }
        }
        return arrivals;
    }

    private Lane lane(int sender) {
        return lanes.at(sender, Lane.EMPTY);
    }

    private Arrivals with(int sender, Lane changed) {
        Arrival was = lane(sender).upcoming();
        Arrival now = changed.upcoming();
        PSortedSet<Arrival> others = was == null ? upcoming : upcoming.minus(was);
        return new Arrivals(
                now == null ? others : others.plus(now),
                holding.with(sender, !changed.packets.isEmpty()),
                lanes.with(sender, changed));
    }
}
