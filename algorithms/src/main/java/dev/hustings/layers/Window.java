package dev.hustings.layers;

import dev.hustings.input.Text;

/**
 * The limits of a reliable link. Both ends must agree on {@code batches}.
 *
 * @param batches the most batches that are on their way unacknowledged
 * @param weight the most that a batch weighs, unless one message alone weighs more
 */
public record Window(int batches, int weight) {
    /** For messages that weigh 1 each. */
    public static final Window DEFAULT = new Window(16, 256);

    public Window {
        Text.inRange("the batches in a link's window", batches, 1, Integer.MAX_VALUE);
        Text.inRange("the weight of a link's batch", weight, 1, Integer.MAX_VALUE);
    }
}
