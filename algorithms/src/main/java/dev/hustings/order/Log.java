package dev.hustings.order;

import dev.hustings.layers.Batches;
import java.util.List;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The part of the order that a member holds: a run of packets, the first of which it has delivered. Within an epoch
 * every member's log is a prefix of the sequencer's. Immutable.
 *
 * @param base the index of the first entry; earlier ones have been pruned
 * @param weight of all the entries
 */
record Log(long base, long weight, Checkpoint delivered, PVector<Entry> entries) {
    /** {@code gap} is the time since the packet before, as the sequencer measured it. */
    record Entry(long gap, Packet packet) {
        /** About what an entry and its packet take in memory besides their payloads. */
        private static final int OVERHEAD = 160;

        long weight() {
            return (long) packet.weight() + OVERHEAD;
        }
    }

    static Log from(Checkpoint checkpoint) {
        return new Log(checkpoint.packets(), 0, checkpoint, TreePVector.empty());
    }

    /** How many packets of the order it holds, or has held. */
    long held() {
        return base + entries.size();
    }

    Entry get(long index) {
        return entries.get((int) (index - base));
    }

    Log plus(Entry entry) {
        return new Log(base, weight + entry.weight(), delivered, entries.plus(entry));
    }

    Log deliveringNext() {
        return new Log(base, weight, delivered.after(get(delivered.packets()).packet()), entries);
    }

    /** Entries from this index on: one, and then as many as weigh no more than {@code limit} in all. */
    List<Entry> slice(long from, long limit) {
        return Batches.first(entries, (int) (Math.min(from, held()) - base), Entry::weight, limit);
    }

    Log truncatedTo(long length) {
        Log log = this;
        while (log.held() > length) {
            long lighter = log.weight - log.get(log.held() - 1).weight();
            log = new Log(base, lighter, delivered, log.entries.minus(log.entries.size() - 1));
        }
        return log;
    }

    /** Without the delivered entries before {@code floor}; and, while it outweighs the backlog, those before {@code limit}. */
    Log pruned(long floor, long backlog, long limit) {
        Log log = this;
        while (log.base < delivered.packets() && (log.base < floor || (log.weight > backlog && log.base < limit))) {
            log = new Log(log.base + 1, log.weight - log.entries.get(0).weight(), delivered, log.entries.minus(0));
        }
        return log;
    }
}
