package dev.hustings.multicast;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.Text;
import dev.hustings.problem.Result;

/** Internal: the limits that all groups share. */
public final class Capacity {
    /** Each member keeps something of every other, so a group's memory grows with the square of its size. */
    private static final int MOST_MEMBERS = 1000;

    private static final int DEFAULT_MAX_PAYLOAD = 64 << 10;
    private static final int LARGEST_MAX_PAYLOAD = 64 << 20;

    private Capacity() {}

    public static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
        return algorithm.option(
                "max-payload",
                "the bytes in the largest payload that is accepted (default: " + DEFAULT_MAX_PAYLOAD + ")");
    }

    public static int maxPayload(Knowledge known) {
        return Text.inRange("max-payload", known.count("max-payload", 0, DEFAULT_MAX_PAYLOAD), 0, LARGEST_MAX_PAYLOAD);
    }

    /** Refuses a group that is too large. */
    public static void requireRoom(Knowledge known) {
        Text.inRange("the number of members in a group", known.size(), 1, MOST_MEMBERS);
    }
}
