package dev.hustings.layers;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.BadInputException;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Heartbeat;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * A heartbeat failure detector, which tells the protocol it wraps through {@link Protocol#suspicionsChanged}. That
 * protocol says whom it watches, so a thousand processors that wait for one coordinator cost a thousand heartbeats and
 * not a million, and one that watches nobody lets the network come to rest. Any message counts as a heartbeat; only a
 * neighbour that has been silent for a period is asked for one.
 *
 * <p>Silence is counted in periods and not read from the clock, so a processor that was itself frozen suspects nobody
 * for it. Each mistake lengthens the timeout, up to eightfold, and calm shortens it again. Suspicions that a fault plan
 * injects are added to the detector's own.
 */
public final class FailureDetector<S, M, O> implements Protocol<FailureDetector.State<S>, Object, O> {
    private static final int MOST_GROWTH = 8;
    private static final int CALM_PERIODS = 100;

    /**
     * How soon a neighbour is suspected.
     *
     * @param timeout rounded up to whole periods; zero suspects each watched neighbour at every period, and asks nobody
     */
    public record Timeouts(Duration period, Duration timeout) {
        public static final Timeouts DEFAULT = new Timeouts(Duration.ofMillis(100), Duration.ofMillis(500));

        public Timeouts {
            if (period.isNegative() || period.isZero()) {
                throw new BadInputException("the tick must be longer than zero; try 100ms");
            }
            if (!timeout.isZero() && timeout.compareTo(period.multipliedBy(2)) < 0) {
                throw new BadInputException(
                        "the timeout must be at least two ticks, or a heartbeat could never arrive in time");
            }
        }

        /** Declares the settings {@code tick} and {@code timeout}, which {@link #from} reads. */
        public static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
            return algorithm
                    .usesTimers()
                    .option("tick", "the time between retransmissions, and between heartbeats (default: 100ms)")
                    .option("timeout", "the silence after which a processor is suspected (default: 5 ticks)");
        }

        public static Timeouts from(Knowledge known) {
            Duration tick = known.time("tick", DEFAULT.period());
            return new Timeouts(tick, known.time("timeout", tick.multipliedBy(DEFAULT.periods())));
        }

        int periods() {
            return timeout.isZero() ? 0 : (int) Math.min((timeout.toNanos() - 1) / period.toNanos() + 1, 1 << 24);
        }
    }

    /** The neighbours that a processor in this state waits for. It is asked at every step, so it must be quick. */
    @FunctionalInterface
    public interface Watch<S> {
        Collection<Port> ports(S state, Self self);

        static <S> Watch<S> everyone() {
            return (state, self) -> self.ports();
        }
    }

    /** The wrapped protocol's state, and the detector's. */
    public record State<S>(S inner, Vigil vigil) {}

    /**
     * What the detector keeps. Neighbours go by the index of their port.
     *
     * @param heard who has sent anything in this period
     * @param silent for how many periods each watched neighbour has been silent, if for any
     * @param patience the timeout as it now is, in periods
     * @param calm the periods since the last mistake, while the timeout is lengthened
     */
    public record Vigil(
            IntSet suspected,
            IntSet injected,
            IntSet heard,
            Map<Integer, Integer> silent,
            int patience,
            int calm,
            boolean ticking) {}

    private enum Beat implements Heartbeat {
        PING,
        PONG
    }

    private enum Period implements Timer {
        HEARTBEAT
    }

    private final Protocol<S, M, O> inner;
    private final Watch<S> watch;
    private final Duration period;
    private final int periods;

    private FailureDetector(Protocol<S, M, O> inner, Timeouts timeouts, Watch<S> watch) {
        this.inner = inner;
        this.watch = watch;
        this.period = timeouts.period();
        this.periods = timeouts.periods();
    }

    /** Messages of the wrapped protocol pass through as they are, so counts and fault plans see their own types. */
    public static <S, M, O> FailureDetector<S, M, O> around(
            Protocol<S, M, O> inner, Timeouts timeouts, Watch<S> watch) {
        return new FailureDetector<>(inner, timeouts, watch);
    }

    @Override
    public State<S> start(Self self, Effects<Object, O> effects) {
        return keepWatch(inner.start(self, own(effects)), idle(IntSet.EMPTY, IntSet.EMPTY, periods), effects);
    }

    @Override
    public State<S> wake(Self self, Effects<Object, O> effects) {
        return keepWatch(inner.wake(self, own(effects)), idle(IntSet.EMPTY, IntSet.EMPTY, periods), effects);
    }

    @Override
    public State<S> receive(State<S> state, Port from, Object message, Effects<Object, O> effects) {
        Vigil vigil = hear(state.vigil(), from.index());
        S next = inform(state, vigil, effects);
        if (message == Beat.PING) {
            effects.send(from, Beat.PONG);
        } else if (message != Beat.PONG && !inner.isFinished(next)) {
            next = inner.receive(next, from, own(message), own(effects));
        }
        return keepWatch(next, vigil, effects);
    }

    @Override
    public State<S> timerFired(State<S> state, Timer timer, Effects<Object, O> effects) {
        if (timer != Period.HEARTBEAT) {
            return keepWatch(inner.timerFired(state.inner(), timer, own(effects)), state.vigil(), effects);
        }
        effects.setTimer(Period.HEARTBEAT, period);
        Vigil vigil = review(state.vigil(), watch.ports(state.inner(), effects.self()), effects);
        return keepWatch(inform(state, vigil, effects), vigil, effects);
    }

    @Override
    public State<S> suspicionsChanged(State<S> state, Set<Port> injected, Effects<Object, O> effects) {
        Vigil was = state.vigil();
        IntSet indexes = IntSet.of(injected.stream().mapToInt(Port::index));
        var vigil = new Vigil(was.suspected, indexes, was.heard, was.silent, was.patience, was.calm, was.ticking);
        return keepWatch(inform(state, vigil, effects), vigil, effects);
    }

    @Override
    public State<S> sendFailed(State<S> state, Port port, Object message, Effects<Object, O> effects) {
        return message instanceof Beat
                ? state
                : keepWatch(inner.sendFailed(state.inner(), port, own(message), own(effects)), state.vigil(), effects);
    }

    @Override
    public State<S> input(State<S> state, Input input, Effects<Object, O> effects) {
        return keepWatch(inner.input(state.inner(), input, own(effects)), state.vigil(), effects);
    }

    @Override
    public boolean isFinished(State<S> state) {
        return inner.isFinished(state.inner());
    }

    private Vigil hear(Vigil was, int port) {
        boolean mistaken = was.suspected.contains(port);
        boolean news = was.ticking && periods > 0 && !was.heard.contains(port);
        if (!mistaken && !news) {
            return was;
        }
        // A partition that heals is one mistake, however many come back.
        boolean grows = mistaken && (was.calm > 0 || was.patience == periods);
        return new Vigil(
                was.suspected.without(port),
                was.injected,
                news ? was.heard.with(port) : was.heard,
                was.silent,
                grows ? Math.min(was.patience + periods, MOST_GROWTH * periods) : was.patience,
                mistaken ? 0 : was.calm,
                was.ticking);
    }

    private Vigil review(Vigil was, Collection<Port> watched, Effects<Object, O> effects) {
        Map<Integer, Integer> silent = new HashMap<>();
        IntSet suspected = IntSet.EMPTY;
        for (Port port : watched) {
            int index = port.index();
            if (!was.heard.contains(index)) {
                int silence = Math.min(was.silent.getOrDefault(index, 0) + 1, was.patience);
                suspected = silence == was.patience ? suspected.with(index) : suspected;
                if (periods > 0) {
                    silent.put(index, silence);
                    effects.send(port, Beat.PING);
                }
            }
        }
        int calm = was.patience == periods ? 0 : (was.calm + 1) % CALM_PERIODS;
        int patience = calm == 0 ? Math.max(periods, was.patience - periods) : was.patience;
        return new Vigil(suspected, was.injected, IntSet.EMPTY, Map.copyOf(silent), patience, calm, true);
    }

    private S inform(State<S> state, Vigil now, Effects<Object, O> effects) {
        Vigil was = state.vigil();
        if (was.suspected.equals(now.suspected) && was.injected.equals(now.injected)) {
            return state.inner();
        }
        IntSet suspects = now.suspected.union(now.injected);
        if (suspects.equals(was.suspected.union(was.injected))) {
            return state.inner();
        }
        SortedSet<Port> ports = suspects.stream().mapToObj(Port::of).collect(Collectors.toCollection(TreeSet::new));
        return inner.suspicionsChanged(state.inner(), Collections.unmodifiableSortedSet(ports), own(effects));
    }

    private State<S> keepWatch(S next, Vigil was, Effects<Object, O> effects) {
        boolean watches =
                !inner.isFinished(next) && !watch.ports(next, effects.self()).isEmpty();
        if (watches == was.ticking) {
            return new State<>(next, was);
        }
        if (!watches) {
            effects.cancelTimer(Period.HEARTBEAT);
            return new State<>(next, idle(was.suspected, was.injected, was.patience));
        }
        effects.setTimer(Period.HEARTBEAT, period);
        return new State<>(next, new Vigil(was.suspected, was.injected, IntSet.EMPTY, Map.of(), was.patience, 0, true));
    }

    private static Vigil idle(IntSet suspected, IntSet injected, int patience) {
        return new Vigil(suspected, injected, IntSet.EMPTY, Map.of(), patience, 0, false);
    }

    // Safe: effects that take any message take the wrapped protocol's, and what is no heartbeat came from that
    // protocol.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T own(Object value) {
        return (T) value;
    }
}
