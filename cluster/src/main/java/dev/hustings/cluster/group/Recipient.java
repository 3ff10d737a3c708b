package dev.hustings.cluster.group;

import java.util.Optional;

/** Where a member's events go. Calls come from the member's thread. */
interface Recipient<E> {
    void accept(E event);

    /** A run of events is over. */
    default void handOver() {}

    /** Whether so many events wait that the member should take on no more payloads. */
    default boolean lags() {
        return false;
    }

    default void end(Optional<Throwable> cause) {}
}
