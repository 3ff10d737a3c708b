package dev.hustings.views;

import dev.hustings.protocol.Input;

/** What an application can ask of its member of a group, besides a {@link dev.hustings.multicast.Multicast}. */
public enum GroupRequest implements Input {
    /** Asks for a view change, even if the members stay the same, once all that I have multicast so far is sent. */
    FLUSH,
    /** Asks to be taken into the group. It also calls off a leave that is not complete. */
    JOIN,
    /** Leaves, once the whole view has delivered all that I have multicast. */
    LEAVE
}
