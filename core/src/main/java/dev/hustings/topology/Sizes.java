package dev.hustings.topology;

import java.util.stream.IntStream;

/** The sizes that are worth trying when a topology is made smaller. */
final class Sizes {
    private static final int EVERY_SIZE_BELOW = 16;

    private Sizes() {}

    /** Every small size and then doublings, from {@code least} up to but not including {@code size}. */
    static IntStream below(int size, int least) {
        return IntStream.iterate(least, n -> n < size, n -> n < EVERY_SIZE_BELOW ? n + 1 : 2 * n);
    }
}
