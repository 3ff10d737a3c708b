package dev.hustings.actors;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.CompletableFuture;

/**
 * Internal: a short task that runs once, after a delay. Pekko's scheduler ticks every 10 ms unless the host says
 * otherwise, which is coarser than the delays and timers of a run, so this waits on the JDK's own timer thread.
 */
public final class Wakeup {
    private final CompletableFuture<Boolean> due = new CompletableFuture<>();

    public Wakeup(long delayNanos, Runnable task) {
        var unused = due.completeOnTimeout(true, delayNanos, NANOSECONDS).thenAccept(rang -> {
            if (rang) {
                task.run();
            }
        });
    }

    /** Has no effect once the task has begun. */
    public void cancel() {
        due.complete(false);
    }
}
