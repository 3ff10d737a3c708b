package dev.hustings.checker;

import dev.hustings.engine.Heap;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What all the searches of one check may spend. Thread-safe. */
final class Budget {
    private static final double HEAP_SHARE = 0.85;

    private final long mostStates;
    private final Optional<Duration> mostTime;
    private final LongConsumer progress;
    private final long startNanos = System.nanoTime();
    private final AtomicLong states = new AtomicLong();

    private volatile @Nullable String exhausted;

    Budget(long mostStates, Optional<Duration> mostTime, LongConsumer progress) {
        this.mostStates = mostStates;
        this.mostTime = mostTime;
        this.progress = progress;
    }

    /** Takes note of more states. */
    void spend(long more) {
        long total = states.addAndGet(more);
        progress.accept(total);
        if (total > mostStates) {
            exhaust("the budget of " + Text.counted(mostStates, "state") + " ran out");
        } else if (mostTime.isPresent() && elapsed().compareTo(mostTime.get()) > 0) {
            exhaust("the budget of " + Durations.format(mostTime.get()) + " ran out");
        } else if (total >> 14 != (total - more) >> 14 && Heap.isFullerThan(HEAP_SHARE)) {
            runOutOfMemory();
        }
    }

    void runOutOfMemory() {
        exhaust("the heap of " + Text.grouped(Runtime.getRuntime().maxMemory() >> 20) + " MB ran out");
    }

    /** Why the check must stop, if it must. */
    Optional<String> exhausted() {
        return Optional.ofNullable(exhausted);
    }

    boolean isExhausted() {
        return exhausted != null;
    }

    long states() {
        return states.get();
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - startNanos);
    }

    private void exhaust(String why) {
        if (exhausted == null) {
            exhausted = why;
        }
    }
}
