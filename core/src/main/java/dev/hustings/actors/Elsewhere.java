package dev.hustings.actors;

import dev.hustings.engine.Event;

/** Internal: the processors of a network that run on other nodes. Calls come from any thread. */
public interface Elsewhere {
    Elsewhere NOWHERE = new Elsewhere() {
        @Override
        public boolean has(int position) {
            return false;
        }

        @Override
        public void post(int position, Event event) {
            throw new IllegalStateException("every processor is here");
        }
    };

    boolean has(int position);

    /** Takes the event to the processor's node, behind those posted before it. */
    void post(int position, Event event);
}
