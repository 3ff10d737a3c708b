package dev.hustings.cluster.host;

import java.util.Optional;
import org.apache.pekko.actor.Address;

/** Hears from a hosted processor. Calls come from the host's thread, so they must be quick; one that throws stops it. */
@FunctionalInterface
public interface HostListener {
    /** Comes after the saves that went before it are durable, and before the sends that follow it leave. */
    void output(Object output);

    /** Follows each run of outputs, for listeners that gather them. */
    default void caughtUp() {}

    /** The node disagrees on the members or the protocol, and is ignored. This has been logged as an error. */
    default void refused(Address node, String why) {}

    /** The last call. The cause, which has been logged, is what the protocol, the store or this listener threw. */
    default void stopped(Optional<Throwable> cause) {}
}
