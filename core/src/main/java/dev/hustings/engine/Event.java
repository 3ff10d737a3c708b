package dev.hustings.engine;

import dev.hustings.protocol.Input;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Values;
import java.util.Set;

/** Internal: something that makes a processor take a step. */
public sealed interface Event {
    Event START = new Start();
    Event CRASH = new Crash();
    Event RESTART = new Restart();

    /** The processor starts by itself, unless it has woken already. */
    record Start() implements Event {}

    record Arrival(int port, Object message) implements Event {}

    record SendFailed(int port, Object message) implements Event {}

    record TimerFired(Timer timer) implements Event {}

    record Suspicions(Set<Port> suspected) implements Event {}

    record Given(Input input) implements Event {}

    /** The processor loses its state and its timers, and takes no step until it restarts. */
    record Crash() implements Event {}

    /** The processor starts as a new incarnation, with nothing but its last save. */
    record Restart() implements Event {}

    /** The port whose messages this event queues with, or -1 if it does not come from a link. */
    static int portOf(Event event) {
        if (event instanceof Arrival arrival) {
            return arrival.port();
        }
        return event instanceof SendFailed failed ? failed.port() : -1;
    }

    /** The kind of this event, as a trace records it. */
    static Entry.Cause causeOf(Event event) {
        if (event instanceof Arrival) {
            return Entry.Cause.RECEIVE;
        } else if (event instanceof SendFailed) {
            return Entry.Cause.SEND_FAILED;
        } else if (event instanceof TimerFired) {
            return Entry.Cause.TIMER;
        } else if (event instanceof Suspicions) {
            return Entry.Cause.SUSPICIONS;
        } else if (event instanceof Given) {
            return Entry.Cause.INPUT;
        } else if (event instanceof Crash) {
            return Entry.Cause.CRASH;
        }
        return event instanceof Restart ? Entry.Cause.RESTART : Entry.Cause.START;
    }

    /** What this event carries, as a trace records it. */
    static String subjectOf(Event event) {
        if (event instanceof Arrival arrival) {
            return Values.describe(arrival.message());
        } else if (event instanceof SendFailed failed) {
            return Values.describe(failed.message());
        } else if (event instanceof TimerFired fired) {
            return Values.describe(fired.timer());
        } else if (event instanceof Suspicions suspicions) {
            return Values.describe(
                    suspicions.suspected().stream().map(Port::index).sorted().toList());
        }
        return event instanceof Given given ? Values.describe(given.input()) : "";
    }
}
