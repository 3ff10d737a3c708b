package dev.hustings.cluster.links;

import java.util.List;
import java.util.Optional;
import org.apache.pekko.actor.Address;

/**
 * Internal: what works at a {@link Station}. All calls come from the station's thread. If one throws, the station stops and sends
 * nothing more.
 */
public interface Crew {
    /** The first call. */
    default void started() {}

    /** A message has come from the member at this place in the roster. */
    void received(int member, Object message);

    /** Something was {@link Station#submit submitted}. */
    default void handle(Object task) {}

    /** All that had piled up has been handled. What was sent meanwhile leaves when this returns, and no sooner. */
    default void beforeSending() {}

    /** A heartbeat's time has passed. */
    default void tick() {}

    /** The member has come back as a new incarnation. What the old one had not acknowledged was discarded. */
    default void restarted(int member) {}

    /** The node disagrees on the members or the protocol. Nothing passes between it and this one. */
    default void refused(Address node, String why) {}

    /** The node has other members, and a {@link Station#declareRank rank} above zero. This comes with each greeting. */
    default void rivalled(Address node, List<Address> members, long rank) {}

    /** A batch from the member arrived whole, but could not be read, and was dropped. */
    default void unreadable(int member, String why) {}

    /** The last call. There is no cause if the station was closed, or its actor system ended. */
    default void stopped(Optional<Throwable> cause) {}
}
