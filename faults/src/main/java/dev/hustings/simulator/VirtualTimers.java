package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.protocol.Timer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The timers of all processors, in virtual time. */
final class VirtualTimers {
    /** One setting of a timer. */
    record Alarm(long dueNanos, long order, int position, Event.TimerFired event) implements Comparable<Alarm> {
        @Override
        public int compareTo(Alarm other) {
            return dueNanos != other.dueNanos
                    ? Long.compare(dueNanos, other.dueNanos)
                    : Long.compare(order, other.order);
        }
    }

    private final NavigableSet<Alarm> waiting = new TreeSet<>();

    /** By position, those that wait, and those that have rung but are not yet handled. */
    private final List<Map<Timer, Alarm>> armed = new ArrayList<>();

    private long order;
    private long nextDueNanos = Agenda.NEVER;

    void set(int position, Timer timer, long dueNanos) {
        var alarm = new Alarm(dueNanos, order++, position, new Event.TimerFired(timer));
        waiting.add(alarm);
        nextDueNanos = Math.min(nextDueNanos, dueNanos);
        forget(of(position).put(timer, alarm));
    }

    void cancel(int position, Timer timer) {
        forget(of(position).remove(timer));
    }

    void cancelAll(int position) {
        if (position < armed.size()) {
            of(position).values().forEach(this::forget);
            of(position).clear();
        }
    }

    long nextDueNanos() {
        return nextDueNanos;
    }

    Alarm ring() {
        Alarm alarm = waiting.first();
        forget(alarm);
        return alarm;
    }

    /** Disarms the timer, unless it was cancelled or set again after it rang; then the event must be dropped. */
    @SuppressWarnings("ReferenceEquality") // Equal events may come from different settings of one timer.
    boolean claim(int position, Event.TimerFired fired) {
        Alarm alarm = of(position).get(fired.timer());
        return alarm != null && alarm.event() == fired && of(position).remove(fired.timer(), alarm);
    }

    private Map<Timer, Alarm> of(int position) {
        while (armed.size() <= position) {
            armed.add(new HashMap<>());
        }
        return armed.get(position);
    }

    private void forget(@Nullable Alarm alarm) {
        if (alarm != null && waiting.remove(alarm) && alarm.dueNanos() == nextDueNanos) {
            nextDueNanos = waiting.isEmpty() ? Agenda.NEVER : waiting.first().dueNanos();
        }
    }
}
