package dev.hustings.layers;

import dev.hustings.protocol.Repeated;
import java.util.List;

/**
 * What travels between an {@link Outbox} and an {@link Inbox}. Both kinds name the incarnations of the link's two ends,
 * which must rise with each restart, so that traffic from an earlier life is never taken for new.
 */
public sealed interface Frame<M> extends Repeated {
    /** The incarnation of the outbox's end. */
    long sender();

    /** The incarnation of the inbox's end. */
    long receiver();

    /** Messages in order. Batches are numbered from 0 for each pair of incarnations. */
    record Batch<M>(long sender, long receiver, long number, List<M> messages) implements Frame<M> {}

    /** Every batch before {@code next} has been delivered. */
    record Ack<M>(long sender, long receiver, long next) implements Frame<M> {}
}
