package dev.hustings.protocol;

/** Knowledge that differs between processors, and that only some algorithms are given. */
public enum Grant {
    /** {@link Self#neighbourId} */
    NEIGHBOUR_IDS,
    /** {@link Self#position} */
    POSITION
}
