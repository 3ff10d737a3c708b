package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.topology.Topology;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The newest delivery that waits on each incoming link, which is what keeping a link FIFO takes. */
final class Tails {
    /** Above this many slots, as on a large complete graph, only links that are in use get one. */
    private static final long MOST_DENSE_SLOTS = 1 << 22;

    private static final int ALWAYS_DENSE_DEGREE = 4;

    private final int width;
    private final @Nullable Delivery @Nullable [] dense;
    private final Map<Long, Delivery> sparse = new HashMap<>();

    Tails(Topology topology) {
        width = topology.maxDegree() + 1;
        long slots = (long) topology.size() * width;
        boolean fits =
                slots <= (topology.maxDegree() <= ALWAYS_DENSE_DEGREE ? Integer.MAX_VALUE / 2 : MOST_DENSE_SLOTS);
        dense = fits ? new Delivery[(int) slots] : null;
    }

    /** Makes the delivery its link's newest, and returns the one that was. */
    @Nullable
    Delivery replace(Delivery delivery) {
        long slot = slotOf(delivery);
        if (dense == null) {
            return sparse.put(slot, delivery);
        }
        Delivery previous = dense[(int) slot];
        dense[(int) slot] = delivery;
        return previous;
    }

    /** The delivery was the last on its link. */
    void clear(Delivery delivery) {
        if (dense == null) {
            sparse.remove(slotOf(delivery));
        } else {
            dense[(int) slotOf(delivery)] = null;
        }
    }

    private long slotOf(Delivery delivery) {
        return (long) delivery.position * width + Event.portOf(delivery.event) + 1;
    }
}
