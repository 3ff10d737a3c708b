package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Heartbeat;
import dev.hustings.protocol.Repeated;
import java.time.Duration;
import java.util.Optional;

/** What voters tell each other. Each names its sender's store, since the position alone proves nothing. */
sealed interface Message {
    /** One life of one store, in one session. Promises are made to this, and count for no other. */
    record Tenant(long store, int incarnation, long session) {}

    /**
     * From a store without a seat.
     *
     * @param epoch that of its charter, or -1
     * @param applies whether it asks to replace the store that has its position's seat
     */
    record Hello(long store, long epoch, Optional<Charter> endorsed, boolean applies) implements Message, Heartbeat {}

    /**
     * How the sender stands. It goes with each beat, and by itself whenever it changes.
     *
     * @param settled the sender has no promise left to anyone who was deposed up to this epoch
     * @param supported whether the sender's lease is valid, which shows that it hears a majority
     */
    record Standing(Tenant tenant, long settled, boolean supported) implements Message, Heartbeat {}

    /**
     * Asks for a promise.
     *
     * @param at the sender's clock
     * @param routine whether a tick sent it. Others are often overtaken by a decision, and so show no real lag.
     */
    record Beat(long origin, Progress progress, Standing standing, Duration at, boolean routine)
            implements Message, Heartbeat {}

    /** The promise, with the beat's tenant and time. It also says whom the sender suspects, as of that epoch. */
    record Answer(long store, Tenant tenant, Duration at, long epoch, IntSet suspects) implements Message, Heartbeat {}

    /** The sender has stopped leading for good, so the promise to it is void. */
    record Farewell(Tenant tenant) implements Message {}

    /** A step in the consensus on the amendment to this charter. */
    record Motion(long store, Edition edition, Ballot<Amendment> ballot) implements Message, Repeated {}

    /** For a store that lags. */
    record Proclamation(Charter charter) implements Message, Repeated {}

    /** From a store on {@link Probation}, which asks how far it was seen to come. */
    record Inquiry(long store, int incarnation, Edition edition) implements Message, Heartbeat {}

    /**
     * Answers that life of that store.
     *
     * @param later the sender's charter, if the store lags
     */
    record Recollection(long store, int incarnation, Progress seen, Optional<Charter> later)
            implements Message, Heartbeat {}

    /** This cluster has a rival, and none of its voters may go on. */
    record Dissolution(long origin) implements Message {}
}
