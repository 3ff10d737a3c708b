package dev.hustings.views;

import dev.hustings.layers.IntSet;
import dev.hustings.multicast.Cargo;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Heartbeat;
import java.util.List;

/** What members send each other. The messages of each way to change views are in its own file. */
interface GroupMessage {
    /** What any member says of itself. Only the latest counts. */
    interface Status extends GroupMessage {
        Presence presence();

        /** Whether its sender can be taken into a new view. */
        default boolean isAvailable() {
            return !presence().outside();
        }
    }

    /**
     * The part of a status that both protocols share.
     *
     * @param stable how many of the member's batches its whole view has delivered
     * @param reach itself, and the available members that it does not suspect
     */
    record Presence(Member member, long serial, boolean outside, ViewId view, long stable, IntSet reach) {
        boolean follows(Presence other) {
            return member.equals(other.member) ? serial > other.serial : member.compareTo(other.member) > 0;
        }
    }

    /** A status that is sent only because a tick has passed. */
    record Beat(Status status) implements GroupMessage, Heartbeat {}

    /** Messages of one sender, the first of which has this number. */
    record Batch(long first, List<Payload> payloads) {}

    /** A sender's batch with this index, counted from 1 in each view. Anyone who holds it may pass it on. */
    record Data(ViewId view, int sender, long index, long stable, Batch batch) implements GroupMessage, Cargo {}

    /** I have delivered this many of your batches. */
    record Ack(ViewId view, long batches) implements GroupMessage {}

    /** Send me what you hold of this sender's batches, after the first so many. */
    record Fetch(ViewId view, int sender, long after) implements GroupMessage {}
}
