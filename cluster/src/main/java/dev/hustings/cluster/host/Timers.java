package dev.hustings.cluster.host;

import dev.hustings.protocol.Timer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeSet;

/** One processor's armed timers, in the order in which they are due. Equal times keep the order of arming. */
final class Timers {
    private record Armed(long dueNanos, long order, Timer timer) {}

    private final Map<Timer, Armed> byTimer = new HashMap<>();
    private final NavigableSet<Armed> byTime =
            new TreeSet<>(Comparator.comparingLong(Armed::dueNanos).thenComparingLong(Armed::order));
    private long armings;

    void arm(Timer timer, long dueNanos) {
        cancel(timer);
        var armed = new Armed(dueNanos, armings++, timer);
        byTimer.put(timer, armed);
        byTime.add(armed);
    }

    void cancel(Timer timer) {
        Armed armed = byTimer.remove(timer);
        if (armed != null) {
            byTime.remove(armed);
        }
    }

    void clear() {
        byTimer.clear();
        byTime.clear();
    }

    /** {@code Long.MAX_VALUE} if no timer is armed. */
    long nextDueNanos() {
        return byTime.isEmpty() ? Long.MAX_VALUE : byTime.first().dueNanos();
    }

    Timer takeNext() {
        Timer timer = byTime.first().timer();
        cancel(timer);
        return timer;
    }
}
