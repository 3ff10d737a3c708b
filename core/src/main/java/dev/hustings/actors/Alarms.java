package dev.hustings.actors;

import dev.hustings.engine.Event;
import dev.hustings.network.Horizon;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A network's armed timers. Each counts as work until it has rung. Thread-safe. */
final class Alarms {
    private final ActorNetwork network;
    private final long horizonNanos;
    private final Set<Alarm> armed = ConcurrentHashMap.newKeySet();

    Alarms(ActorNetwork network, Horizon horizon) {
        this.network = network;
        this.horizonNanos = horizon.time().toNanos();
    }

    Alarm set(int position, Event.TimerFired event, long delayNanos) {
        var alarm = new Alarm(position, event, network.nanos() + delayNanos);
        network.work().addOne();
        armed.add(alarm);
        alarm.schedule();
        return alarm;
    }

    void cancelAll() {
        armed.forEach(Alarm::cancel);
    }

    final class Alarm {
        private final int position;
        private final Event.TimerFired event;
        private final long dueNanos;
        private volatile @Nullable Wakeup task;

        private Alarm(int position, Event.TimerFired event, long dueNanos) {
            this.position = position;
            this.event = event;
            this.dueNanos = dueNanos;
        }

        Event.TimerFired event() {
            return event;
        }

        long dueNanos() {
            return dueNanos;
        }

        void cancel() {
            Wakeup scheduled = task;
            if (scheduled != null) {
                scheduled.cancel();
            }
            if (armed.remove(this)) {
                network.work().finishOne();
            }
        }

        // A timer that is due past the horizon rings at the horizon, where the referee ends the run.
        private void schedule() {
            task = new Wakeup(Math.min(dueNanos, horizonNanos) - network.nanos(), this::ring);
        }

        private void ring() {
            if (armed.remove(this)) {
                network.post(position, event);
                network.work().finishOne();
            }
        }
    }
}
