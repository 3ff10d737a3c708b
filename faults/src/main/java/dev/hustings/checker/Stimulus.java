package dev.hustings.checker;

import dev.hustings.engine.Event;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One distinct event at one processor. Interned, so it is compared by identity. */
final class Stimulus {
    record Key(int position, Event event) {}

    final int number;
    final int position;
    final Event event;

    /** The stimuli that handling this one has been seen to give rise to. */
    final Set<Stimulus> consequences = ConcurrentHashMap.newKeySet(2);

    Stimulus(int number, Key key) {
        this.number = number;
        this.position = key.position();
        this.event = key.event();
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
