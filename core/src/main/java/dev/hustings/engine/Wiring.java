package dev.hustings.engine;

/** Internal: the handles by which faults act on a running network. Each engine supplies its own. */
public interface Wiring {
    /** Queues the event behind the others from the same port. Crashes and restarts go ahead of everything. */
    void post(int position, Event event);

    /** A paused processor takes no step, except to crash or restart, and its events queue up. */
    void setPaused(int position, boolean paused);

    /** The time since the run began. */
    long nanos();
}
