package dev.hustings.cluster.host;

import dev.hustings.protocol.Input;
import java.util.List;
import java.util.Optional;
import org.apache.pekko.actor.Address;

/** Hears from a hosted processor. Calls come from the host's thread, so they must be quick; one that throws stops it. */
@FunctionalInterface
public interface HostListener {
    /** Comes after the saves that went before it are durable, and before the sends that follow it leave. */
    void output(Object output);

    /** Follows each run of outputs, for listeners that gather them. */
    default void caughtUp() {}

    /** Is asked at each turn, for listeners that keep inputs until the protocol can take them. */
    default List<Input> inputs() {
        return List.of();
    }

    /** Whether a message that has arrived goes to the protocol. If not, it is lost. */
    default boolean admits(Object message) {
        return true;
    }

    /** The node disagrees on the members or the protocol, and is ignored. This has been logged as an error. */
    default void refused(Address node, String why) {}

    /** Is asked at each heartbeat, and told to nodes that have other members. Zero makes no claim against them. */
    default long rank() {
        return 0;
    }

    /** A node with these other members claims this {@link #rank}. It comes again with each of that node's greetings. */
    default void rivalled(Address node, List<Address> members, long rank) {}

    /** The last call. The cause, which has been logged, is what the protocol, the store or this listener threw. */
    default void stopped(Optional<Throwable> cause) {}
}
