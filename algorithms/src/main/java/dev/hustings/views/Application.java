package dev.hustings.views;

import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Timer;

/**
 * An application of a group that lives inside each processor, and so is simulated, checked and replayed with it.
 *
 * @param <A> its state, an immutable value
 * @param <O> its outputs
 */
interface Application<A, O> {
    /** What an application can do during a step. */
    interface Group<O> {
        /** Gives the member an input, once this call of the application is over. */
        void request(Input input);

        Effects<?, O> effects();
    }

    /** Marks the application's timers. */
    interface OwnTimer extends Timer {}

    /** Comes before the member's first event. */
    A start(Group<O> group);

    A on(A state, GroupEvent event, Group<O> group);

    default A timerFired(A state, Group<O> group) {
        return state;
    }

    /** The member has come to suspect someone. This comes before whatever it does about that. */
    default A suspects(A state, Group<O> group) {
        return state;
    }

    default A input(A state, Input input, Group<O> group) {
        group.request(input);
        return state;
    }
}
