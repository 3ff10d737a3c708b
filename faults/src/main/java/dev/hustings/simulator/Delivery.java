package dev.hustings.simulator;

import dev.hustings.engine.Event;
import org.jspecify.annotations.Nullable;

/** An event on its way to a processor. */
class Delivery {
    int position;
    Event event;

    /** The one behind it, in whatever queue its agenda keeps. */
    @Nullable
    Delivery next;

    Delivery(int position, Event event) {
        this.position = position;
        this.event = event;
    }
}
