package dev.hustings.layers;

import dev.hustings.layers.Frame.Ack;
import dev.hustings.layers.Frame.Batch;
import java.util.List;
import java.util.function.Consumer;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * The receiving half of a reliable FIFO link. Between two incarnations it delivers each message once, in order and
 * without gaps. A receiver that restarts gets again what its earlier life had not acknowledged. Immutable.
 *
 * @param sender the latest incarnation of the other end that is known
 * @param next the number of the batch to deliver next
 * @param early batches that have overtaken that one, by number
 */
public record Inbox<M>(long sender, long receiver, long next, PMap<Long, List<M>> early) {
    /** The inbox of this incarnation. */
    public static <M> Inbox<M> of(long incarnation) {
        return new Inbox<>(0, incarnation, 0, TreePMap.<Long, List<M>>empty());
    }

    /** Delivers what the batch makes deliverable. Answer every batch, or every few, with {@link #ack}. */
    public Inbox<M> receive(Batch<M> batch, Window window, Consumer<? super M> deliver) {
        if (batch.sender() > sender) {
            return new Inbox<>(batch.sender(), receiver, 0, TreePMap.<Long, List<M>>empty())
                    .receive(batch, window, deliver);
        }
        long ahead = batch.number() - next;
        if (batch.sender() < sender || batch.receiver() != receiver || ahead < 0 || ahead >= window.batches()) {
            return this;
        }
        if (ahead > 0) {
            return new Inbox<>(sender, receiver, next, early.plus(batch.number(), batch.messages()));
        }
        long number = next;
        PMap<Long, List<M>> waiting = early;
        for (List<M> messages = batch.messages(); messages != null; messages = early.get(number)) {
            messages.forEach(deliver);
            waiting = waiting.minus(number++);
        }
        return new Inbox<>(sender, receiver, number, waiting);
    }

    public Ack<M> ack() {
        return new Ack<>(sender, receiver, next);
    }
}
