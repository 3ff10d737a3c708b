package dev.hustings.views;

import dev.hustings.views.GroupMessage.Status;
import java.util.OptionalLong;

/**
 * The state of one process.
 *
 * @param flushAfter a flush has been requested, and is due once this many messages are sent
 * @param serial of my latest status
 * @param change what the way of changing views keeps
 */
record Endpoint<S extends Status, C>(
        Member me,
        Standing standing,
        C change,
        Multicaster.State traffic,
        OptionalLong flushAfter,
        boolean leaving,
        long serial,
        Peers<S> peers) {

    /** A process that is not yet a member has a view of itself alone, which its application never sees. */
    enum Standing {
        OUTSIDE,
        JOINING,
        MEMBER
    }
}
