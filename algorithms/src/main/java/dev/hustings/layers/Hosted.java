package dev.hustings.layers;

import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Internal: a member of a group together with its {@link Application}. */
public record Hosted<S, A, M, E extends O, O>(Protocol<S, M, E> member, Application<A, E, O> application)
        implements Protocol<Hosted.State<S, A>, M, O> {
    public record State<S, A>(A application, S member) {}

    @Override
    public State<S, A> start(Self self, Effects<M, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(application.start(exchange), member.start(self, exchange));
    }

    @Override
    public State<S, A> receive(State<S, A> state, Port from, M message, Effects<M, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(state.application, member.receive(state.member, from, message, exchange));
    }

    @Override
    public State<S, A> timerFired(State<S, A> state, Timer timer, Effects<M, O> effects) {
        var exchange = new Exchange(effects);
        return timer == Application.Cue.WORKLOAD
                ? exchange.settle(application.timerFired(state.application, exchange), state.member)
                : exchange.settle(state.application, member.timerFired(state.member, timer, exchange));
    }

    @Override
    public State<S, A> suspicionsChanged(State<S, A> state, Set<Port> suspected, Effects<M, O> effects) {
        var exchange = new Exchange(effects);
        A above = suspected.isEmpty() ? state.application : application.suspects(state.application, exchange);
        return exchange.settle(above, member.suspicionsChanged(state.member, suspected, exchange));
    }

    @Override
    public State<S, A> input(State<S, A> state, Input input, Effects<M, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(application.input(state.application, input, exchange), state.member);
    }

    /** Passes events up and requests down, until there are no more of either. */
    private final class Exchange extends LayerEffects<M, E> implements Application.Context<O> {
        private final Effects<M, O> effects;
        private final List<E> events = new ArrayList<>(0);
        private final List<Input> requests = new ArrayList<>(0);

        Exchange(Effects<M, O> effects) {
            super(effects);
            this.effects = effects;
        }

        @Override
        public void send(Port port, M message) {
            effects.send(port, message);
        }

        @Override
        public void output(E event) {
            effects.output(event);
            events.add(event);
        }

        @Override
        public void request(Input input) {
            requests.add(input);
        }

        @Override
        public Effects<?, O> effects() {
            return effects;
        }

        State<S, A> settle(A above, S below) {
            A upper = above;
            S lower = below;
            int told = 0;
            while (told < events.size() || !requests.isEmpty()) {
                if (told < events.size()) {
                    upper = application.on(upper, events.get(told++), this);
                } else {
                    // One step can carry a whole workload, which must not pile up here.
                    events.clear();
                    told = 0;
                    lower = member.input(lower, requests.remove(0), this);
                }
            }
            return new State<>(upper, lower);
        }
    }
}
