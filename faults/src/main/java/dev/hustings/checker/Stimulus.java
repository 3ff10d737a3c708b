package dev.hustings.checker;

import dev.hustings.engine.Event;
import dev.hustings.protocol.Repeated;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One distinct event at one processor. Interned, so it is compared by identity. */
final class Stimulus {
    record Key(int position, Event event) {}

    final int number;
    final int position;
    final Event event;

    /** Whether it is the arrival of a message that is marked {@link Repeated}. */
    final boolean isRepeated;

    /** The stimuli that handling this one has been seen to give rise to. */
    final Set<Stimulus> consequences = ConcurrentHashMap.newKeySet(2);

    Stimulus(int number, Key key) {
        this.number = number;
        this.position = key.position();
        this.event = key.event();
        this.isRepeated = event instanceof Event.Arrival arrival && arrival.message() instanceof Repeated;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return number;
    }
}
