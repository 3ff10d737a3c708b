package dev.hustings.sweep;

import java.util.function.LongSupplier;

/** Follows a sweep, and may stop it. */
public interface Monitor {
    Monitor NONE = new Monitor() {};

    /** The work is counted in processors simulated. {@code done} may be asked from any thread. */
    default void started(long total, LongSupplier done) {}

    /** Called on the sweep's own thread for each row, the smallest sizes first. */
    default void finished(Row row) {}

    /** Asked several times a second, on the sweep's own thread. */
    default boolean wantsToStop() {
        return false;
    }
}
