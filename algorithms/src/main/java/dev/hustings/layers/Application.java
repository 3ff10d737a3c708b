package dev.hustings.layers;

import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Timer;

/**
 * Internal: an application that lives inside each processor, above a member of a group, and so is simulated, checked
 * and replayed with it.
 *
 * @param <A> its state, an immutable value
 * @param <E> what the member tells it
 * @param <O> the outputs of both
 */
public interface Application<A, E extends O, O> {
    /** What an application can do during a step. */
    interface Context<O> {
        /** Gives the member an input, once this call of the application is over. */
        void request(Input input);

        Effects<?, O> effects();
    }

    /** The application's one timer. */
    enum Cue implements Timer {
        WORKLOAD
    }

    /** Comes before the member's first event. */
    A start(Context<O> group);

    /** Comes after the member's step, in which the event has been output. */
    A on(A state, E event, Context<O> group);

    default A timerFired(A state, Context<O> group) {
        return state;
    }

    /** The member has come to suspect someone. This comes before whatever it does about that. */
    default A suspects(A state, Context<O> group) {
        return state;
    }

    default A input(A state, Input input, Context<O> group) {
        group.request(input);
        return state;
    }
}
