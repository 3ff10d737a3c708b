package dev.hustings.checker;

import dev.hustings.faults.Verb;
import dev.hustings.injection.LinkState;
import dev.hustings.injection.LinkTable;
import dev.hustings.injection.Pending;
import dev.hustings.topology.Channel;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** One distinct condition of the fault plan. Interned. */
final class Weather {
    /** A message that a link keeps back. */
    record Parcel(Channel channel, Stimulus arrival) {}

    /**
     * @param clock the time of the last timed fault, which orders those still to come
     * @param held in order for each channel
     * @param strays reordered messages, each of which may rejoin its link at any moment
     * @param untold injected suspicions that are on their way, in order for each processor
     */
    record Key(
            LinkTable links,
            Pending pending,
            long clock,
            Set<Integer> paused,
            List<Parcel> held,
            List<Parcel> strays,
            List<Stimulus> untold) {
        private static final Comparator<Parcel> BY_CHANNEL = Comparator.comparing(Parcel::channel);

        Key {
            held = held.stream().sorted(BY_CHANNEL).toList();
            strays = strays.stream()
                    .sorted(BY_CHANNEL.thenComparingInt(parcel -> parcel.arrival().number))
                    .toList();
            clock = pending.timed().isEmpty() ? 0 : clock;
            untold = untold.stream()
                    .sorted(Comparator.comparingInt(news -> news.position))
                    .toList();
        }

        Key carrying(List<Parcel> nowHeld, List<Parcel> nowStray) {
            return new Key(links, pending, clock, paused, nowHeld, nowStray, untold);
        }

        Key owing(List<Stimulus> nowUntold) {
            return new Key(links, pending, clock, paused, held, strays, nowUntold);
        }
    }

    final int number;
    final Key key;

    /** By the slot of each lane: whether messages reach it untouched, and whether any can reach it. */
    final BitSet healthy = new BitSet();

    final BitSet open = new BitSet();

    final BitSet paused = new BitSet();

    /** Whether some link is delayed, so that even a trusted timeout can overtake a message. */
    final boolean delays;

    /** Whether nothing can change any more, and each lane has one source, as partial-order reduction needs. */
    final boolean settled;

    Weather(int number, Key key, Model model) {
        this.number = number;
        this.key = key;
        key.paused().forEach(paused::set);
        boolean anyDelay = false;
        boolean changeable = !key.pending().timed().isEmpty()
                || !key.pending().counting().isEmpty()
                || !key.strays().isEmpty()
                || !key.untold().isEmpty();
        for (int slot = model.firstLaneSlot; slot < model.width; slot++) {
            Channel incoming = model.channelInto(slot);
            LinkState link = key.links().stateOf(incoming);
            healthy.set(slot, link.isHealthy() && !key.pending().countsMessages());
            open.set(
                    slot,
                    !link.isSevered()
                            && !link.held()
                            && model.setup.assumptions().shape().sendsOn(incoming.port()));
            anyDelay |= link.has(Verb.DELAY);
            changeable |= link.has(Verb.REORDER)
                    || (open.get(slot)
                            && key.links()
                                    .stateOf(model.topology.reverse(incoming))
                                    .reports());
        }
        this.delays = anyDelay;
        this.settled = !changeable;
    }
}
