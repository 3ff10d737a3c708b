package dev.hustings.cluster.engine;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the moment when a whole run is at rest, by counting on each channel, and without a timeout.
 *
 * <p>A node reports its counts each time it falls idle, and only a message can wake it. Suppose that the latest reports
 * agree on every channel, yet some node woke after its report, and take the first that did. The message that woke it was
 * sent before its sender's report, and channels are FIFO, so that channel's counts cannot agree.
 */
final class RestDetector {
    private final long[] ordered;
    private final Map<Integer, Report.Rest> latest = new HashMap<>();

    RestDetector(int nodes) {
        this.ordered = new long[nodes + 1];
    }

    /** The conductor has sent the node an order. */
    void ordered(int node) {
        ordered[node]++;
    }

    void rested(int node, Report.Rest rest) {
        latest.put(node, rest);
    }

    boolean isAtRest() {
        if (latest.size() < ordered.length - 1) {
            return false;
        }
        for (var to : latest.entrySet()) {
            List<Long> received = to.getValue().received();
            if (received.get(Conductor.PLACE) != ordered[to.getKey()]) {
                return false;
            }
            for (var from : latest.entrySet()) {
                if (!from.getValue().sent().get(to.getKey()).equals(received.get(from.getKey()))) {
                    return false;
                }
            }
        }
        return true;
    }
}
