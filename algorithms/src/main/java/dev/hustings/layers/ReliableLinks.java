package dev.hustings.layers;

import dev.hustings.input.Text;
import dev.hustings.layers.Frame.Ack;
import dev.hustings.layers.Frame.Batch;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * Gives a protocol reliable FIFO links over ones that lose, repeat and reorder. Links must carry traffic both ways. A
 * send that finds its link's backlog full comes back as {@link Protocol#sendFailed}, so nothing is dropped in silence.
 */
public final class ReliableLinks<S, M, O> implements Protocol<ReliableLinks.State<S, M>, Frame<M>, O> {
    /** The wrapped protocol's state, and the two halves of each link that has been used. */
    public record State<S, M>(S inner, PMap<Port, Outbox<M>> outboxes, PMap<Port, Inbox<M>> inboxes) {}

    private record Resend(Port port) implements Timer {}

    private record Refusal<M>(Port port, M message) {}

    private final Protocol<S, M, O> inner;
    private final Window window;
    private final int backlog;
    private final Duration tick;

    private ReliableLinks(Protocol<S, M, O> inner, Window window, int backlog, Duration tick) {
        this.inner = inner;
        this.window = window;
        this.backlog = backlog;
        this.tick = tick;
    }

    /** With the default window, a backlog of 100,000 messages a link, and a tick of 100 ms. */
    public static <S, M, O> ReliableLinks<S, M, O> around(Protocol<S, M, O> inner) {
        return around(inner, Window.DEFAULT, 100_000, Duration.ofMillis(100));
    }

    /** A link keeps up to {@code backlog} messages, and repeats them after one to two ticks without progress. */
    public static <S, M, O> ReliableLinks<S, M, O> around(
            Protocol<S, M, O> inner, Window window, int backlog, Duration tick) {
        return new ReliableLinks<>(
                inner, window, Text.inRange("a link's backlog", backlog, 1, Integer.MAX_VALUE), tick);
    }

    @Override
    public State<S, M> start(Self self, Effects<Frame<M>, O> effects) {
        var step = new Step(effects);
        return step.finish(inner.start(self, step));
    }

    @Override
    public State<S, M> wake(Self self, Effects<Frame<M>, O> effects) {
        var step = new Step(effects);
        return step.finish(inner.wake(self, step));
    }

    @Override
    public State<S, M> receive(State<S, M> state, Port from, Frame<M> frame, Effects<Frame<M>, O> effects) {
        var step = new Step(state, effects);
        S next = state.inner();
        if (frame instanceof Batch<M> batch) {
            for (M message : step.accept(from, batch)) {
                next = inner.isFinished(next) ? next : inner.receive(next, from, message, step);
            }
        } else {
            step.change(from, step.outbox(from).acknowledge((Ack<M>) frame));
        }
        return step.finish(next);
    }

    @Override
    public State<S, M> timerFired(State<S, M> state, Timer timer, Effects<Frame<M>, O> effects) {
        if (!(timer instanceof Resend resend)) {
            return pass(state, effects, (before, step) -> inner.timerFired(before, timer, step));
        }
        var step = new Step(state, effects);
        effects.setTimer(resend, tick);
        step.change(resend.port(), step.outbox(resend.port()).tick());
        return step.finish(state.inner());
    }

    @Override
    public State<S, M> suspicionsChanged(State<S, M> state, Set<Port> suspected, Effects<Frame<M>, O> effects) {
        return pass(state, effects, (before, step) -> inner.suspicionsChanged(before, suspected, step));
    }

    @Override
    public State<S, M> input(State<S, M> state, Input input, Effects<Frame<M>, O> effects) {
        return pass(state, effects, (before, step) -> inner.input(before, input, step));
    }

    // A processor whose protocol has finished goes on acknowledging and repeating, for the sake of its neighbours.
    private State<S, M> pass(State<S, M> state, Effects<Frame<M>, O> effects, BiFunction<S, Step, S> handler) {
        var step = new Step(state, effects);
        return inner.isFinished(state.inner()) ? state : step.finish(handler.apply(state.inner(), step));
    }

    /** Collects the sends of one step, so that those for one link share a batch. */
    private final class Step extends LayerEffects<M, O> {
        private final Effects<Frame<M>, O> effects;
        private final SortedSet<Port> touched = new TreeSet<>();
        private final Deque<Refusal<M>> refused = new ArrayDeque<>(0);
        private PMap<Port, Outbox<M>> outboxes = TreePMap.empty();
        private PMap<Port, Inbox<M>> inboxes = TreePMap.empty();

        Step(Effects<Frame<M>, O> effects) {
            super(effects);
            this.effects = effects;
        }

        Step(State<S, M> state, Effects<Frame<M>, O> effects) {
            this(effects);
            outboxes = state.outboxes();
            inboxes = state.inboxes();
        }

        @Override
        public void send(Port port, M message) {
            Outbox<M> outbox = outbox(port);
            if (outbox.backlog() >= backlog) {
                refused.add(new Refusal<>(port, message));
                return;
            }
            if (outbox.isEmpty()) {
                effects.setTimer(new Resend(port), tick);
            }
            change(port, outbox.offer(message));
        }

        @Override
        public void output(O output) {
            effects.output(output);
        }

        Outbox<M> outbox(Port port) {
            Outbox<M> outbox = outboxes.get(port);
            return outbox == null ? Outbox.of(self().incarnation()) : outbox;
        }

        void change(Port port, Outbox<M> outbox) {
            outboxes = outboxes.plus(port, outbox);
            touched.add(port);
        }

        List<M> accept(Port from, Batch<M> batch) {
            List<M> delivered = new ArrayList<>();
            Inbox<M> inbox =
                    inboxes.getOrDefault(from, Inbox.of(self().incarnation())).receive(batch, window, delivered::add);
            inboxes = inboxes.plus(from, inbox);
            effects.send(from, inbox.ack());
            return delivered;
        }

        State<S, M> finish(S state) {
            S next = state;
            while (!refused.isEmpty() && !inner.isFinished(next)) {
                Refusal<M> refusal = refused.remove();
                next = inner.sendFailed(next, refusal.port(), refusal.message(), this);
            }
            for (Port port : touched) {
                Outbox<M> outbox = outbox(port).flush(window, message -> 1, batch -> effects.send(port, batch));
                outboxes = outboxes.plus(port, outbox);
                if (outbox.isEmpty()) {
                    effects.cancelTimer(new Resend(port));
                }
            }
            return new State<>(next, outboxes, inboxes);
        }
    }
}
