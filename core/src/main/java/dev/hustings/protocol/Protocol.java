package dev.hustings.protocol;

import dev.hustings.topology.Port;
import java.util.Set;

/**
 * A deterministic state machine: state and event in, next state and effects out. The same code runs on actors, in the
 * simulator and under the checker.
 *
 * <p>One instance serves every processor, on many threads, so it holds only configuration. States and messages are
 * immutable values with {@code equals} and {@code hashCode}, such as records. Each call is one atomic step.
 *
 * @param <S> the state of one processor
 * @param <M> the messages that processors exchange
 * @param <O> what a processor tells the application
 */
public interface Protocol<S, M, O> {
    /** The first step of a processor that starts by itself, or restarts after a crash. */
    S start(Self self, Effects<M, O> effects);

    /** A message has arrived on the port {@code from}. */
    S receive(S state, Port from, M message, Effects<M, O> effects);

    /**
     * An event has reached a processor that has not started. This runs first, and then the event is handled in the same
     * step. A processor that has woken never starts again.
     */
    default S wake(Self self, Effects<M, O> effects) {
        return start(self, effects);
    }

    /** A message that this processor sent has met a dead link that reports failed sends. */
    default S sendFailed(S state, Port port, M message, Effects<M, O> effects) {
        return state;
    }

    /** A timer that was {@link Effects#setTimer set}, and not cancelled or set again, has run out. */
    default S timerFired(S state, Timer timer, Effects<M, O> effects) {
        return state;
    }

    /** The neighbours that are suspected to have crashed are now those behind these ports. */
    default S suspicionsChanged(S state, Set<Port> suspected, Effects<M, O> effects) {
        return state;
    }

    /** The application has given this processor something to do. */
    default S input(S state, Input input, Effects<M, O> effects) {
        return state;
    }

    /**
     * Whether a processor in this state has left the protocol. Engines then discard its events, and the checker need
     * not try them in every order.
     */
    default boolean isFinished(S state) {
        return false;
    }
}
