package dev.hustings.protocol;

import dev.hustings.topology.Port;
import java.time.Duration;

/**
 * All that a processor can do or ask during a step. Effects take place in the order they are asked for. An instance is
 * valid only during the call that it was passed to.
 */
public interface Effects<M, O> {
    void send(Port port, M message);

    /** Tells the application something. Properties are judged over outputs. */
    void output(O output);

    /** Arms the timer, replacing an equal one that is armed. */
    void setTimer(Timer timer, Duration delay);

    void cancelTimer(Timer timer);

    /** A random number from 0 up to, but not including, {@code bound}. The checker tries each. */
    int choose(int bound);

    /** Replaces what {@link Self#saved} gives after a restart. The save is complete before the sends that follow it. */
    void save(Object value);

    /** This processor's monotonic clock at the start of the step. Only differences between readings mean anything. */
    Duration now();

    Self self();

    /** Sends the message on every port. */
    default void sendToAll(M message) {
        for (Port port : self().ports()) {
            send(port, message);
        }
    }
}
