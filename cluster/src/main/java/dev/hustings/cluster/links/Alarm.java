package dev.hustings.cluster.links;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Rings at the earliest of the times that it was given since it last rang. Not thread-safe. */
final class Alarm {
    private final ScheduledExecutorService clock;
    private final Runnable ring;
    private @Nullable Future<?> pending;
    private long dueNanos;

    Alarm(ScheduledExecutorService clock, Runnable ring) {
        this.clock = clock;
        this.ring = ring;
    }

    void ringWithin(long nanos) {
        long now = System.nanoTime();
        if (pending == null || dueNanos - now <= 0 || dueNanos - now > nanos) {
            cancel();
            dueNanos = now + nanos;
            pending = clock.schedule(ring, nanos, TimeUnit.NANOSECONDS);
        }
    }

    void cancel() {
        if (pending != null) {
            pending.cancel(false);
        }
    }
}
