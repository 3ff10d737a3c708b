package dev.hustings.cluster.group;

import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Input;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.ToLongFunction;
import org.apache.pekko.Done;
import org.jspecify.annotations.Nullable;

/**
 * A member's payloads and requests, in order, until the protocol has credit for them. Whatever has piled up goes to the
 * protocol as one input. Thread-safe.
 */
final class Outflow {
    /** Senders are asked to wait above this weight, */
    private static final long COMFORTABLE = 256 << 10;

    /** and those who do not are refused above this. */
    private static final long MOST = 16 << 20;

    private static final CompletionStage<Done> GO_ON = CompletableFuture.completedStage(Done.done());

    private final ToLongFunction<Payload> cost;
    private final Runnable onWork;
    private final Deque<Object> queue = new ArrayDeque<>();
    private long weight;
    private long credit;
    private @Nullable CompletableFuture<Done> room;
    private @Nullable RuntimeException closed;

    /** {@code onWork} runs when the queue stops being empty. */
    Outflow(ToLongFunction<Payload> cost, long credit, Runnable onWork) {
        this.cost = cost;
        this.credit = credit;
        this.onWork = onWork;
    }

    /** Takes the payload, and returns a stage that completes when there is room for another. */
    synchronized CompletionStage<Done> add(Payload payload) {
        if (closed != null) {
            return CompletableFuture.failedStage(closed);
        }
        if (weight > MOST) {
            return CompletableFuture.failedStage(new RejectedExecutionException(
                    "the sender has outrun the group; wait for each multicast's answer before the next"));
        }
        weight += payload.weight();
        enqueue(payload);
        if (weight <= COMFORTABLE) {
            return GO_ON;
        }
        room = room == null ? new CompletableFuture<>() : room;
        return room.minimalCompletionStage();
    }

    synchronized void add(Input request) {
        if (closed == null) {
            enqueue(request);
        }
    }

    /** The request is the last thing taken. */
    synchronized void end(Input request, RuntimeException refusal) {
        add(request);
        closed = closed == null ? refusal : closed;
    }

    synchronized boolean isClosed() {
        return closed != null;
    }

    synchronized void credit(long more) {
        credit += more;
        if (!queue.isEmpty()) {
            onWork.run();
        }
    }

    /** The inputs for which there is credit. */
    List<Input> take() {
        List<Input> inputs = new ArrayList<>();
        CompletableFuture<Done> waiting;
        synchronized (this) {
            while (takeNext(inputs)) {}
            waiting = weight <= COMFORTABLE / 2 ? room : null;
            room = waiting == null ? room : null;
        }
        if (waiting != null) {
            waiting.complete(Done.done());
        }
        return inputs;
    }

    /** Drops what is queued, and refuses all else. */
    void close(RuntimeException refusal) {
        CompletableFuture<Done> waiting;
        synchronized (this) {
            closed = refusal;
            queue.clear();
            waiting = room;
        }
        if (waiting != null) {
            waiting.completeExceptionally(refusal);
        }
    }

    private boolean takeNext(List<Input> inputs) {
        if (queue.peek() instanceof Input) {
            return inputs.add((Input) queue.remove());
        }
        List<Payload> run = new ArrayList<>();
        while (queue.peek() instanceof Payload next && cost.applyAsLong(next) <= credit) {
            credit -= cost.applyAsLong(next);
            weight -= next.weight();
            run.add(next);
            queue.remove();
        }
        return !run.isEmpty() && inputs.add(new Multicast(run));
    }

    private void enqueue(Object item) {
        queue.add(item);
        if (queue.size() == 1) {
            onWork.run();
        }
    }
}
