package dev.hustings.layers;

import dev.hustings.layers.Frame.Ack;
import dev.hustings.layers.Frame.Batch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import org.pcollections.ConsPStack;
import org.pcollections.PStack;
import org.pcollections.PVector;
import org.pcollections.TreePVector;

/**
 * The sending half of a reliable FIFO link. A message goes out at the next {@link #flush} if the window has room, so a
 * lone one waits for no batch; batches form while the window is full. Call {@link #flush} after each of the other
 * methods, or after several. Immutable.
 *
 * @param receiver the latest incarnation of the other end that is known
 * @param first the number of the first of {@code batches}
 * @param batches those that are not acknowledged, of which the first {@code sent} are on their way
 * @param loose messages that are in no batch yet, newest first
 * @param backlog how many messages it holds in all; the owner decides what is too many
 * @param silence how many ticks have passed since the last progress
 */
public record Outbox<M>(
        long sender,
        long receiver,
        long first,
        int sent,
        int backlog,
        int silence,
        PVector<List<M>> batches,
        PStack<M> loose) {
    /** From this many ticks of silence on, a tick repeats only the oldest batch: the other end may be gone. */
    private static final int LONG_SILENCE = 4;

    /** The outbox of this incarnation. */
    public static <M> Outbox<M> of(long incarnation) {
        return new Outbox<>(incarnation, 0, 0, 0, 0, 0, TreePVector.empty(), ConsPStack.empty());
    }

    public Outbox<M> offer(M message) {
        return new Outbox<>(sender, receiver, first, sent, backlog + 1, silence, batches, loose.plus(message));
    }

    /** Whether everything has been acknowledged, so that no ticks are needed. */
    public boolean isEmpty() {
        return backlog == 0;
    }

    /** Sends what the window has room for. */
    public Outbox<M> flush(Window window, ToIntFunction<? super M> weight, Consumer<? super Batch<M>> network) {
        int room = silence >= LONG_SILENCE ? 1 : window.batches();
        if (sent >= room || (sent == batches.size() && loose.isEmpty())) {
            return this;
        }
        boolean packs = batches.size() < room;
        PVector<List<M>> packed = packs ? batches.plusAll(pack(window, weight)) : batches;
        int going = Math.min(room, packed.size());
        for (int i = sent; i < going; i++) {
            network.accept(new Batch<>(sender, receiver, first + i, packed.get(i)));
        }
        return new Outbox<>(
                sender, receiver, first, going, backlog, silence, packed, packs ? ConsPStack.empty() : loose);
    }

    /** An acknowledgement from a new incarnation of the receiver starts the link afresh, with what was unacknowledged. */
    public Outbox<M> acknowledge(Ack<?> ack) {
        if (ack.sender() != sender || ack.receiver() < receiver) {
            return this;
        }
        if (ack.receiver() > receiver) {
            return new Outbox<>(sender, ack.receiver(), 0, 0, backlog, 0, batches, loose);
        }
        if (ack.next() <= first || ack.next() > first + batches.size()) {
            return this;
        }
        int done = (int) (ack.next() - first);
        PVector<List<M>> rest = batches;
        int left = backlog;
        for (int i = 0; i < done; i++) {
            left -= rest.get(0).size();
            rest = rest.minus(0);
        }
        return new Outbox<>(sender, receiver, ack.next(), Math.max(0, sent - done), left, 0, rest, loose);
    }

    /** Once a whole tick has passed without progress, the next flush sends the window again. */
    public Outbox<M> tick() {
        int longer = isEmpty() ? 0 : Math.min(silence + 1, LONG_SILENCE);
        return new Outbox<>(sender, receiver, first, longer > 1 ? 0 : sent, backlog, longer, batches, loose);
    }

    private List<List<M>> pack(Window window, ToIntFunction<? super M> weight) {
        List<M> messages = new ArrayList<>(loose);
        Collections.reverse(messages);
        return Batches.cut(messages, weight, window.weight());
    }
}
