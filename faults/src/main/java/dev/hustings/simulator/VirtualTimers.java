package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.protocol.Timer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The timers of all processors, in virtual time. */
final class VirtualTimers {
    /** One setting of a timer. */
    record Alarm(long dueNanos, long order, int position, Event.TimerFired event) {}

    private final NavigableSet<Alarm> waiting =
            new TreeSet<>(Comparator.comparingLong(Alarm::dueNanos).thenComparingLong(Alarm::order));

    /** Those that wait, and those that have rung but are not yet handled. */
    private final Map<Integer, Map<Timer, Alarm>> armed = new HashMap<>();

    private long order;
    private long nextDueNanos = Agenda.NEVER;

    void set(int position, Timer timer, long dueNanos) {
        var alarm = new Alarm(dueNanos, order++, position, new Event.TimerFired(timer));
        waiting.add(alarm);
        forget(of(position).put(timer, alarm));
    }

    void cancel(int position, Timer timer) {
        forget(of(position).remove(timer));
    }

    void cancelAll(int position) {
        of(position).values().forEach(this::forget);
        of(position).clear();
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
        return armed.computeIfAbsent(position, unused -> new HashMap<>());
    }

    private void forget(@Nullable Alarm alarm) {
        if (alarm != null) {
            waiting.remove(alarm);
        }
        nextDueNanos = waiting.isEmpty() ? Agenda.NEVER : waiting.first().dueNanos();
    }
}
