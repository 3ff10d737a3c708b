package dev.hustings.order;

import dev.hustings.layers.Window;
import java.time.Duration;
import java.util.Optional;

/**
 * The settings of a group, which all members share.
 *
 * @param tick absent if members never tick, and so neither retransmit nor suspect
 * @param backlog the weight of ordered packets that a member keeps for those who lag
 * @param maxPayload in bytes
 */
record Limits(Optional<Duration> tick, long backlog, int maxPayload, boolean compensates) {
    static final int DEFAULT_BACKLOG = 32 << 20;

    /** A sender's packets that are not yet final. Payloads are batched only while this window is full. */
    static final Window WINDOW = new Window(8, 64 << 10);

    /** The weight that may wait at a sender for a place in the window. */
    long queue() {
        return Math.max(1 << 20, 4L * maxPayload);
    }
}
