package dev.hustings.simulator;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Event;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One global queue. It is a circular buffer of positions and events, so that a message costs no further object. */
final class FifoAgenda implements Agenda {
    private int[] positions = new int[64];
    private @Nullable Event[] events = new Event[positions.length];
    private int first;
    private int size;

    @Override
    public void add(int position, Event event, long now) {
        if (size == events.length) {
            grow();
        }
        int index = (first + size++) & (events.length - 1);
        positions[index] = position;
        events[index] = event;
    }

    @Override
    public long nextNanos(long now) {
        return size == 0 ? NEVER : now;
    }

    @Override
    public Delivery remove() {
        var delivery = new Delivery(positions[first], requireNonNull(events[first]));
        events[first] = null;
        first = (first + 1) & (events.length - 1);
        size--;
        return delivery;
    }

    /** The part that had wrapped round moves behind the rest. */
    private void grow() {
        positions = Arrays.copyOf(positions, 2 * size);
        events = Arrays.copyOf(events, 2 * size);
        System.arraycopy(positions, 0, positions, size, first);
        System.arraycopy(events, 0, events, size, first);
        Arrays.fill(events, 0, first, null);
    }
}
