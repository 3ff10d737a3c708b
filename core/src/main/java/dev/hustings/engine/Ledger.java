package dev.hustings.engine;

import dev.hustings.outcome.Traffic;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;

/** Internal: a run's account of its messages: a tally for each thread here, and what other nodes have reported. Thread-safe. */
public final class Ledger {
    private final long[] loads;
    private final List<Tally> tallies = new CopyOnWriteArrayList<>();
    private volatile Map<Integer, Traffic> elsewhere = Map.of();

    public Ledger(int processors) {
        this.loads = new long[processors];
    }

    /** Replaces what a node reported before. */
    public synchronized void report(int node, Traffic traffic) {
        Map<Integer, Traffic> reports = new HashMap<>(elsewhere);
        reports.put(node, traffic);
        elsewhere = reports;
    }

    /** The account so far, given how many messages links keep back. It is exact when the network is at rest. */
    public Traffic traffic(long held) {
        return Tally.sum(tallies, elsewhere.values(), loads, held);
    }

    /** The account without the busiest processor's load, which takes a pass over all processors to find. */
    public Traffic totals() {
        return Tally.sum(tallies, elsewhere.values(), new long[0], 0);
    }

    long messages() {
        return total(Tally::messages, Traffic::messages);
    }

    /** Every send, whether or not it counts as a message. */
    long sends() {
        return total(Tally::sends, traffic -> traffic.messages() + traffic.heartbeats() + traffic.failedSends());
    }

    Tally newTally() {
        var tally = new Tally(loads);
        tallies.add(tally);
        return tally;
    }

    private long total(ToLongFunction<Tally> ofTally, ToLongFunction<Traffic> ofReport) {
        long total = 0;
        for (Tally tally : tallies) {
            total += ofTally.applyAsLong(tally);
        }
        for (Traffic traffic : elsewhere.values()) {
            total += ofReport.applyAsLong(traffic);
        }
        return total;
    }
}
