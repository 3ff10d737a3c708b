package dev.hustings.protocol;

import dev.hustings.topology.Port;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ends a protocol by telling everyone its result. The wrapped protocol announces a result by making it an output; that
 * processor and each one that the declaration reaches then output it, pass it along the route, and finish.
 *
 * <p>States and messages of the wrapped protocol pass through as they are, so traces and fault plans see their own
 * types. A finished processor's state is the {@link Declare} that finished it.
 */
public final class DeclarationBroadcast<S, M, O> implements Protocol<Object, Object, O> {
    private final Protocol<S, M, O> contest;
    private final Route<S> route;

    private DeclarationBroadcast(Protocol<S, M, O> contest, Route<S> route) {
        this.contest = contest;
        this.route = route;
    }

    public static <S, M, O> Protocol<Object, Object, O> around(Protocol<S, M, O> contest, Route<S> route) {
        return new DeclarationBroadcast<>(contest, route);
    }

    @Override
    public Object start(Self self, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.start(self, step), step);
    }

    @Override
    public Object wake(Self self, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.wake(self, step), step);
    }

    @Override
    public Object receive(Object state, Port from, Object message, Effects<Object, O> effects) {
        if (message instanceof Declare<?>) {
            return spread(own(state), own(message), from, effects);
        }
        var step = new Announcer<M, O>(effects);
        return settle(contest.receive(own(state), from, own(message), step), step);
    }

    @Override
    public Object sendFailed(Object state, Port port, Object message, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.sendFailed(own(state), port, own(message), step), step);
    }

    @Override
    public Object timerFired(Object state, Timer timer, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.timerFired(own(state), timer, step), step);
    }

    @Override
    public Object suspicionsChanged(Object state, Set<Port> suspected, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.suspicionsChanged(own(state), suspected, step), step);
    }

    @Override
    public Object input(Object state, Input input, Effects<Object, O> effects) {
        var step = new Announcer<M, O>(effects);
        return settle(contest.input(own(state), input, step), step);
    }

    @Override
    public boolean isFinished(Object state) {
        return state instanceof Declare<?>;
    }

    private Object settle(S state, Announcer<M, O> step) {
        return step.announced == null ? state : spread(state, new Declare<>(step.announced), null, step.effects);
    }

    private Declare<O> spread(S state, Declare<O> declare, @Nullable Port from, Effects<Object, O> effects) {
        effects.output(declare.result());
        for (Port port : route.ports(state, effects.self())) {
            if (!port.equals(from)) {
                effects.send(port, declare);
            }
        }
        return declare;
    }

    // Safe: every state and message here was made by this broadcast or by the protocol it wraps.
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static <T> T own(Object value) {
        return (T) value;
    }

    /** Passes sends on, and keeps an announcement until the wrapped protocol's step is over. */
    private static final class Announcer<M, O> extends LayerEffects<M, O> {
        private final Effects<Object, O> effects;
        private @Nullable O announced;

        Announcer(Effects<Object, O> effects) {
            super(effects);
            this.effects = effects;
        }

        @Override
        public void send(Port port, M message) {
            effects.send(port, message);
        }

        @Override
        public void output(O result) {
            if (announced != null) {
                // The judge must see a protocol that announces twice.
                effects.output(announced);
            }
            announced = result;
        }
    }
}
