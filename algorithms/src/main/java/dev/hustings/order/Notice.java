package dev.hustings.order;

import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;

/**
 * What a member of a totally ordered group tells its application. Optimistic deliveries form a queue: {@link Optimistic}
 * adds to it, {@link Delivered} always confirms its oldest, and {@link Revoked} empties it.
 */
public sealed interface Notice {
    /** The member has started, with nothing delivered. After a restart it counts as down until {@link Recovered}. */
    record Started(int incarnation) implements Notice {}

    /** A restarted member holds again all that it had vouched for. Now another may fail. */
    record Recovered() implements Notice {}

    /**
     * Every member restarted before any had recovered. The order goes on from what the members have now, which is
     * usually nothing; what their earlier lives delivered beyond that is lost, and its positions are used again.
     */
    record Afresh() implements Notice {}

    /** The sequencer of this epoch is the member at this position. */
    record Sequencer(int epoch, int position) implements Notice {}

    /** Credit: this much more {@link Multicast#weight weight} may be multicast. Within it there is always room. */
    record Room(long weight) implements Notice {}

    /** None of these payloads will be sent. Later requests are judged on their own. */
    record Refused(Reason reason, Multicast multicast) implements Notice {}

    enum Reason {
        /** The sender has outrun the group. A {@link Room} will follow. */
        NO_ROOM,
        /** A payload is larger than {@code max-payload}, or the request would not fit an empty queue. */
        TOO_LARGE,
        /** The application had said {@link Finish}. */
        FINISHED
    }

    /** Payloads of this member are on their way. */
    record Sent(Packet packet) implements Notice {}

    /** The packet will probably be the next, after the optimistic deliveries that still stand. */
    record Optimistic(Packet packet) implements Notice {}

    /** The optimistic order was wrong, or can no longer be trusted: undo each delivery that is not yet confirmed. */
    record Revoked() implements Notice {}

    /**
     * The final delivery.
     *
     * @param position how many payloads come before it in the total order
     * @param asGuessed whether it needed no revocation
     */
    record Delivered(long position, boolean asGuessed, Packet packet) implements Notice {}

    /** Another member was left behind. Answer with a {@link Snapshot} of the state that final deliveries have built. */
    record SnapshotWanted(Checkpoint checkpoint) implements Notice {}

    /** This member was left behind. Take this state, which stands for the first {@code position} payloads. */
    record Restored(long position, Payload state) implements Notice {}

    /** The application has said {@link Finish}, and all its payloads have been delivered here. */
    record Finished() implements Notice {}
}
