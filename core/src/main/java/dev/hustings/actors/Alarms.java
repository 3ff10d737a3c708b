package dev.hustings.actors;

import dev.hustings.engine.Event;
import dev.hustings.network.Horizon;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** A network's armed timers, on the host's scheduler. Each counts as work until it has rung. Thread-safe. */
final class Alarms {
    /** Pekko's scheduler refuses delays of many months, so longer ones are waited out in parts. */
    private static final long LONGEST_WAIT = Duration.ofDays(1).toNanos();

    private final ActorNetwork network;
    private final ActorSystem<?> system;
    private final long horizonNanos;
    private final Set<Alarm> armed = ConcurrentHashMap.newKeySet();

    Alarms(ActorNetwork network, ActorSystem<?> system, Horizon horizon) {
        this.network = network;
        this.system = system;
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
        private volatile @Nullable Cancellable task;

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
            Cancellable scheduled = task;
            if (scheduled != null) {
                scheduled.cancel();
            }
            if (armed.remove(this)) {
                network.work().finishOne();
            }
        }

        // A timer that is due past the horizon rings at the horizon, where the referee ends the run.
        private long remainingNanos() {
            return Math.min(dueNanos, horizonNanos) - network.nanos();
        }

        private void schedule() {
            Duration wait = Duration.ofNanos(Math.max(0, Math.min(remainingNanos(), LONGEST_WAIT)));
            task = system.scheduler().scheduleOnce(wait, this::ring, system.executionContext());
        }

        private void ring() {
            if (remainingNanos() > 0 && armed.contains(this)) {
                schedule();
            } else if (armed.remove(this)) {
                network.post(position, event);
                network.work().finishOne();
            }
        }
    }
}
