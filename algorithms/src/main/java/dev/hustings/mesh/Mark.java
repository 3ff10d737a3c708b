package dev.hustings.mesh;

import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;

/**
 * What a processor keeps of the first segment to reach it at the highest rank it has seen. A segment's marks form a tree
 * of links that are known to work, with the head at its root.
 *
 * @param parent the port towards the head; null at the head
 * @param challenger the port from which a larger segment's challenge came, if one has
 * @param reported whether the head has been told from here that it may advance
 */
record Mark(
        Rank rank,
        long head,
        @Nullable Port parent,
        @Nullable Port challenger,
        boolean reported) implements M1.State {

    static Mark fresh(Rank rank, long head, @Nullable Port parent) {
        return new Mark(rank, head, parent, null, false);
    }

    Mark challengedFrom(Port port) {
        return new Mark(rank, head, parent, port, reported);
    }

    Mark havingReported() {
        return new Mark(rank, head, parent, challenger, true);
    }
}
