package dev.hustings.actors;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Counts the processors that are active and the timers that are armed. Only those can cause more work, and each adds
 * what it causes before it finishes, so the count reaches zero exactly when the network is at rest. Thread-safe.
 */
final class Work {
    private final AtomicLong units;
    private final Runnable onRest;

    Work(long initial, Runnable onRest) {
        this.units = new AtomicLong(initial);
        this.onRest = onRest;
    }

    void addOne() {
        units.incrementAndGet();
    }

    void finishOne() {
        if (units.decrementAndGet() == 0) {
            onRest.run();
        }
    }

    long units() {
        return units.get();
    }

    boolean isDone() {
        return units.get() == 0;
    }
}
