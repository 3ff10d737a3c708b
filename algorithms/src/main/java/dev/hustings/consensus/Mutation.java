package dev.hustings.consensus;

/**
 * The delays of a member's stubborn channels, which alone set the pattern of messages. A mutation picks who gets the
 * member's latest ballot at once, and who at each tick; everyone else waits, and will only ever get a later one.
 *
 * <p>No mutation can break agreement, so each member may have its own, and change it at any time. To be sure of a
 * decision, its ticks must reach every other member again and again. A mutation is part of a processor's state, and so
 * an immutable value, such as a record. Both methods return the mutation to go on with.
 */
public interface Mutation {
    /** The member's ballot has changed. A decision counts as a new stage. */
    Mutation atOnce(Channels channels, boolean newStage);

    /** A tick has passed, and the member has not decided. */
    Mutation atTick(Channels channels);

    /** What a mutation sees and can do. Members go by rank, from 0. */
    interface Channels {
        int size();

        int me();

        int round();

        int phase();

        boolean suspects(int rank);

        /** A random number below {@code bound}. */
        int choose(int bound);

        /** Transmits the latest ballot to this member. Transmitting to oneself does nothing. */
        void transmit(int rank);

        /** The rank that is this many places after mine. */
        default int after(int places) {
            return (me() + places) % size();
        }

        default void transmitToAll() {
            for (int places = 1; places < size(); places++) {
                transmit(after(places));
            }
        }
    }

    /** Everyone tells everyone: two steps, and 4(n - 1) messages sent and received by each. */
    static Mutation early() {
        return new Mutations.Early();
    }

    /** Votes go to a hub, which handles 3(n - 1) messages. */
    static Mutation centralized() {
        return new Mutations.Centralized();
    }

    /** Votes go round a ring: at most 4 messages each, but 3n/2 steps. */
    static Mutation ring() {
        return new Mutations.Ring(0);
    }

    /** Each change goes to the next two of a private random permutation. No member handles more than its share. */
    static Mutation gossip() {
        return new Mutations.Gossip(0, 0);
    }

    /** This mutation until the first tick, which shows that it was not enough; and from then on another. */
    default Mutation untilFirstTick(Mutation then) {
        return new Mutations.Switching(this, then);
    }
}
