package dev.hustings.simulator;

import dev.hustings.engine.Event;
import java.util.ArrayDeque;
import java.util.Deque;

/** One global queue. */
final class FifoAgenda implements Agenda {
    private final Deque<Delivery> queue = new ArrayDeque<>();

    @Override
    public void add(int position, Event event, long now) {
        queue.add(new Delivery(position, event));
    }

    @Override
    public long nextNanos(long now) {
        return queue.isEmpty() ? NEVER : now;
    }

    @Override
    public Delivery remove() {
        return queue.remove();
    }
}
