package dev.hustings.checker;

import dev.hustings.engine.Event;
import dev.hustings.engine.Stable;
import dev.hustings.protocol.Timer;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One distinct condition of one processor. Interned, and remembers each step from it, so the protocol runs once. */
final class Local {
    /**
     * @param timers the time left on each, which is zero unless the algorithm trusts its timeouts
     * @param clock the time that has passed, which is zero unless the model keeps it
     */
    record Key(int position, Object state, Stable stable, Map<Timer, Long> timers, long clock) {}

    final int number;
    final Key key;

    /** Whether it ignores every event: it has finished, or crashed. */
    final boolean inert;

    /** The event by which it would start, if it is an initiator that is still asleep. */
    final @Nullable Stimulus start;

    final List<Stimulus> timers;
    final Map<Stimulus, List<Move>> moves = new ConcurrentHashMap<>(2);

    Local(int number, Key key, boolean inert, @Nullable Stimulus start, List<Stimulus> timers) {
        this.number = number;
        this.key = key;
        this.inert = inert;
        this.start = start;
        this.timers = timers;
    }

    long timeLeft(Stimulus timer) {
        return key.timers().getOrDefault(((Event.TimerFired) timer.event).timer(), 0L);
    }
}
