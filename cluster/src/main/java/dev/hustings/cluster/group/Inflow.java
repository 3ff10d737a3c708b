package dev.hustings.cluster.group;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** A member's events, until a stream asks for them. Thread-safe, for one reader. */
final class Inflow<E> implements Recipient<E> {
    private static final long MOST = 4 << 20;
    private static final int EVENT_WEIGHT = 64;
    private static final int LONGEST_RUN = 16;

    private final ToLongFunction<E> weigher;
    private final Deque<E> queue = new ArrayDeque<>();
    private long weight;
    private volatile Runnable onCaughtUp = () -> {};
    private @Nullable CompletableFuture<Optional<List<E>>> reader;
    private boolean ended;
    private @Nullable Throwable failure;

    Inflow(ToLongFunction<E> weigher) {
        this.weigher = weigher;
    }

    /** {@code resume} runs each time the reader stops lagging. */
    void onCaughtUp(Runnable resume) {
        onCaughtUp = resume;
    }

    @Override
    public synchronized boolean lags() {
        return weight > MOST;
    }

    @Override
    public synchronized void accept(E event) {
        if (!ended) {
            queue.add(event);
            weight += weigher.applyAsLong(event) + EVENT_WEIGHT;
        }
    }

    /** The reader still gets the events before this. */
    @Override
    public synchronized void end(Optional<Throwable> cause) {
        if (!ended) {
            ended = true;
            failure = cause.orElse(null);
            handOver();
        }
    }

    /** The reader has gone, and holds nothing up any more. */
    synchronized void abandon() {
        ended = true;
        queue.clear();
        weight = 0;
        onCaughtUp.run();
    }

    /** The next few events, or none after the last. */
    synchronized CompletionStage<Optional<List<E>>> read() {
        var next = new CompletableFuture<Optional<List<E>>>();
        reader = next;
        handOver();
        return next;
    }

    @Override
    public synchronized void handOver() {
        CompletableFuture<Optional<List<E>>> waiting = reader;
        if (waiting == null || (queue.isEmpty() && !ended)) {
            return;
        }
        reader = null;
        if (!queue.isEmpty()) {
            waiting.complete(Optional.of(takeRun()));
        } else if (failure != null) {
            waiting.completeExceptionally(failure);
        } else {
            waiting.complete(Optional.empty());
        }
    }

    private List<E> takeRun() {
        boolean lagged = lags();
        List<E> run = new ArrayList<>();
        while (run.size() < LONGEST_RUN && !queue.isEmpty()) {
            weight -= weigher.applyAsLong(queue.element()) + EVENT_WEIGHT;
            run.add(queue.remove());
        }
        if (lagged && !lags()) {
            onCaughtUp.run();
        }
        return run;
    }
}
