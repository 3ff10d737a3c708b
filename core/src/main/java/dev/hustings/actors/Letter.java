package dev.hustings.actors;

import dev.hustings.engine.Event;
import org.jspecify.annotations.Nullable;

/** An event in a processor's mailboxes, or an order to pause or to resume. */
final class Letter {
    /** The ports of letters that go ahead of every link. */
    static final int URGENT = -2;

    static final int PAUSE = -3;
    static final int RESUME = -4;

    final int port;
    final @Nullable Event event;

    @Nullable
    Letter next;

    Letter(int port, @Nullable Event event) {
        this.port = port;
        this.event = event;
    }
}
