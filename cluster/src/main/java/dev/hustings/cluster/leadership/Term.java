package dev.hustings.cluster.leadership;

import java.time.Duration;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;

/** This node's time as the leader of one election. Thread-safe. */
public final class Term {
    private final long token;
    private final LongSupplier clock;
    private final BooleanSupplier resigned;
    private volatile long untilNanos;

    Term(long token, Duration until, LongSupplier clock, BooleanSupplier resigned) {
        this.token = token;
        this.untilNanos = until.toNanos();
        this.clock = clock;
        this.resigned = resigned;
    }

    /**
     * The fencing token, which is higher than that of every earlier term. Send it with each write, and have the receiver
     * refuse any that is lower than the highest it has seen. Nothing else stops a leader that froze after a check.
     */
    public long token() {
        return token;
    }

    /** Whether the lease is valid at this moment, by the monotonic clock. While it is, no other node's is. */
    public boolean isValid() {
        return clock.getAsLong() < untilNanos && !resigned.getAsBoolean();
    }

    @Override
    public String toString() {
        return "Term[" + token + "]";
    }

    void renew(Duration until) {
        untilNanos = until.toNanos();
    }

    void end() {
        untilNanos = Long.MIN_VALUE;
    }
}
