package dev.hustings.views;

import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Set;

/** A member of a group together with its {@link Application}. */
record Hosted<S, A, O>(Protocol<S, GroupMessage, GroupEvent> member, Application<A, O> application)
        implements Protocol<Hosted.State<S, A>, GroupMessage, O> {

    record State<S, A>(A application, S member) {}

    @Override
    public State<S, A> start(Self self, Effects<GroupMessage, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(application.start(exchange), member.start(self, exchange));
    }

    @Override
    public State<S, A> receive(State<S, A> state, Port from, GroupMessage message, Effects<GroupMessage, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(state.application, member.receive(state.member, from, message, exchange));
    }

    @Override
    public State<S, A> timerFired(State<S, A> state, Timer timer, Effects<GroupMessage, O> effects) {
        var exchange = new Exchange(effects);
        return timer instanceof Application.OwnTimer
                ? exchange.settle(application.timerFired(state.application, exchange), state.member)
                : exchange.settle(state.application, member.timerFired(state.member, timer, exchange));
    }

    @Override
    public State<S, A> suspicionsChanged(State<S, A> state, Set<Port> suspected, Effects<GroupMessage, O> effects) {
        var exchange = new Exchange(effects);
        A above = suspected.isEmpty() ? state.application : application.suspects(state.application, exchange);
        return exchange.settle(above, member.suspicionsChanged(state.member, suspected, exchange));
    }

    @Override
    public State<S, A> input(State<S, A> state, Input input, Effects<GroupMessage, O> effects) {
        var exchange = new Exchange(effects);
        return exchange.settle(application.input(state.application, input, exchange), state.member);
    }

    /** Passes events up and requests down, until there are no more of either. */
    private final class Exchange extends LayerEffects<GroupMessage, GroupEvent> implements Application.Group<O> {
        private final Effects<GroupMessage, O> effects;
        private final Queue<GroupEvent> events = new ArrayDeque<>(2);
        private final Queue<Input> requests = new ArrayDeque<>(2);

        Exchange(Effects<GroupMessage, O> effects) {
            super(effects);
            this.effects = effects;
        }

        @Override
        public void send(Port port, GroupMessage message) {
            effects.send(port, message);
        }

        @Override
        public void output(GroupEvent event) {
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
            while (!events.isEmpty() || !requests.isEmpty()) {
                if (events.isEmpty()) {
                    lower = member.input(lower, requests.remove(), this);
                } else {
                    upper = application.on(upper, events.remove(), this);
                }
            }
            return new State<>(upper, lower);
        }
    }
}
