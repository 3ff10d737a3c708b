package dev.hustings.engine;

import static java.util.Objects.requireNonNull;

import dev.hustings.algorithm.Assumptions;
import dev.hustings.network.Horizon;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.time.Duration;

/**
 * Internal: runs one step of one processor, in the same way on every engine. It holds the protocol to its model, and leaves the
 * effects to the engine. One thread uses an instance at a time.
 */
public abstract class Stepper implements Effects<Object, Object> {
    /** The states that an engine keeps for a processor whose protocol has none. */
    public enum Dormant {
        ASLEEP,
        CRASHED
    }

    protected final Setup<?> setup;
    protected final Topology topology;

    /** The processor that is taking the step. */
    protected int position;

    private final Protocol<Object, Object, Object> protocol;
    private final Shape shape;

    protected Stepper(Setup<?> setup) {
        this.setup = setup;
        this.topology = setup.lineup().topology();
        this.protocol = setup.protocol();
        this.shape = setup.assumptions().shape();
    }

    protected abstract void sendOn(int port, Object message);

    protected abstract void arm(Timer timer, long delayNanos);

    protected abstract void cancelAllTimers();

    protected abstract int draw(int bound);

    protected abstract Stable stable();

    protected abstract void keep(Stable stable);

    /** The state that follows when the processor at {@link #position} handles the event. */
    protected final Object advance(Object state, Event event) {
        if (event instanceof Event.Arrival arrival && !(state instanceof Dormant)) {
            return protocol.isFinished(state) ? state : present(receive(state, arrival));
        }
        if (event instanceof Event.Crash) {
            cancelAllTimers();
            return Dormant.CRASHED;
        }
        if (event instanceof Event.Restart) {
            cancelAllTimers();
            keep(new Stable(stable().incarnation() + 1, stable().saved()));
            return present(protocol.start(self(), this));
        }
        if (state == Dormant.CRASHED) {
            return state;
        }
        if (event instanceof Event.Start) {
            return state == Dormant.ASLEEP ? present(protocol.start(self(), this)) : state;
        }
        Object awake = state == Dormant.ASLEEP ? present(protocol.wake(self(), this)) : state;
        return protocol.isFinished(awake) ? awake : present(handle(awake, event));
    }

    @Override
    public final void send(Port port, Object message) {
        int index = port.index();
        if (index < 0 || index >= topology.degree(position) || !shape.sendsOn(index)) {
            throw new IllegalArgumentException("this processor cannot send on " + port + " of " + shape.description());
        }
        sendOn(index, requireNonNull(message, "a message"));
    }

    @Override
    public final void setTimer(Timer timer, Duration delay) {
        if (setup.assumptions().timing() == Assumptions.Timing.NO_TIMERS) {
            throw new IllegalStateException(
                    "an algorithm that sets timers must be built with usesTimers() or trustsTimeouts()");
        }
        if (delay.isNegative() || delay.compareTo(Horizon.NEVER.time()) > 0) {
            throw new IllegalArgumentException("a timer's delay is from zero to 100 years, not " + delay);
        }
        arm(requireNonNull(timer, "a timer"), delay.toNanos());
    }

    @Override
    public final int choose(int bound) {
        if (bound < 1) {
            throw new IllegalArgumentException("cannot choose among " + bound + " things");
        }
        return draw(bound);
    }

    @Override
    public final void save(Object value) {
        keep(new Stable(stable().incarnation(), requireNonNull(value, "a value to save")));
    }

    @Override
    public final Self self() {
        return new Identity(setup, position, stable());
    }

    private Object receive(Object state, Event.Arrival arrival) {
        return protocol.receive(state, Port.of(arrival.port()), arrival.message(), this);
    }

    private Object handle(Object state, Event event) {
        if (event instanceof Event.Arrival arrival) {
            return receive(state, arrival);
        } else if (event instanceof Event.SendFailed failed) {
            return protocol.sendFailed(state, Port.of(failed.port()), failed.message(), this);
        } else if (event instanceof Event.TimerFired fired) {
            return protocol.timerFired(state, fired.timer(), this);
        } else if (event instanceof Event.Suspicions suspicions) {
            return protocol.suspicionsChanged(state, suspicions.suspected(), this);
        }
        return protocol.input(state, ((Event.Given) event).input(), this);
    }

    private static Object present(Object state) {
        return requireNonNull(state, "a protocol must return its next state");
    }
}
