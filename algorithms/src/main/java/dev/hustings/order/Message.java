package dev.hustings.order;

import dev.hustings.consensus.Ballot;
import dev.hustings.multicast.Cargo;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Repeated;
import java.util.List;

/** What members tell each other. Any may be lost, repeated or overtaken; statuses show what must be fetched. */
sealed interface Message extends Repeated {
    /** All but data belong to an epoch. One of a later epoch takes its receiver there. */
    sealed interface OfEpoch extends Message {
        Epoch epoch();
    }

    /** From a sender to all. {@code hint} asks the sequencer to delay its own packets by that many nanoseconds. */
    record Data(long hint, Packet packet) implements Message, Cargo {}

    /** The sequencer has put this packet at this index, {@code gap} nanoseconds after the one before. */
    record Order(Epoch epoch, long index, int sender, Mark mark, long gap, Bulletin bulletin) implements OfEpoch {}

    /** To the sequencer: I hold this many packets of the order, and have not stopped. */
    record Ack(Epoch epoch, int incarnation, long held) implements OfEpoch {}

    /** From the sequencer, when more has become final and no order is there to say so. */
    record Commit(Epoch epoch, Bulletin bulletin) implements OfEpoch {}

    /** At each tick. {@code echo} is the receiver's incarnation as the sender knows it. */
    record Status(Epoch epoch, Report report, int echo, long hint, Bulletin bulletin) implements OfEpoch {}

    record Fetch(Epoch epoch, long from) implements OfEpoch {}

    /** The answer to a fetch. The sender holds {@code held} packets, of which {@code committed} are final. */
    record Entries(Epoch epoch, long from, long committed, long held, List<Log.Entry> entries)
            implements OfEpoch, Cargo {}

    /** The answer to a fetch of what has been pruned. */
    record Transfer(Epoch epoch, Checkpoint checkpoint, Payload state) implements OfEpoch, Cargo {}

    /** The consensus on the next epoch. */
    record Closing(Epoch epoch, Ballot<Epoch> ballot) implements OfEpoch {}
}
