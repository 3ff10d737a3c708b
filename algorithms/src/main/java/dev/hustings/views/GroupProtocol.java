package dev.hustings.views;

import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import dev.hustings.views.Endpoint.Standing;
import dev.hustings.views.GroupMessage.Status;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A group as a protocol: each event is one {@link Step}.
 *
 * @param initial the state of the way of changing views, in a process's first view
 */
record GroupProtocol<S extends Status, C>(GroupSettings settings, Function<View, C> initial, Steps<S, C> steps)
        implements Protocol<Endpoint<S, C>, GroupMessage, GroupEvent> {

    @FunctionalInterface
    interface Steps<S extends Status, C> {
        Step<S, C> begin(Endpoint<S, C> state, GroupSettings settings, Effects<GroupMessage, GroupEvent> effects);
    }

    private enum Tick implements Timer {
        TICK
    }

    /** A founder starts in the founding view. After a restart it has forgotten that view, and joins like any other. */
    @Override
    public Endpoint<S, C> start(Self self, Effects<GroupMessage, GroupEvent> effects) {
        var me = new Member(self.position(), self.incarnation(), 0);
        Optional<View> founding = settings.founding().filter(view -> view.contains(me));
        View view = founding.orElseGet(() -> View.initial(List.of(me)));
        var state = new Endpoint<S, C>(
                me,
                founding.isPresent() ? Standing.MEMBER : Standing.OUTSIDE,
                initial.apply(view),
                Multicaster.State.in(view),
                OptionalLong.empty(),
                false,
                0,
                Peers.of(me.position(), settings.everyone()));
        settings.tick().ifPresent(tick -> effects.setTimer(Tick.TICK, tick));
        Step<S, C> step = steps.begin(state, settings, effects);
        if (founding.isEmpty() && settings.isFounder(me.position())) {
            step.input(GroupRequest.JOIN);
        } else {
            effects.output(
                    founding.isPresent() ? new GroupEvent.Installed(me, view, List.of()) : new GroupEvent.Outside(me));
            step.beat();
        }
        return step.finish();
    }

    @Override
    public Endpoint<S, C> receive(
            Endpoint<S, C> state, Port from, GroupMessage message, Effects<GroupMessage, GroupEvent> effects) {
        return take(state, effects, step -> step.receive(from, message));
    }

    @Override
    public Endpoint<S, C> timerFired(Endpoint<S, C> state, Timer timer, Effects<GroupMessage, GroupEvent> effects) {
        settings.tick().ifPresent(tick -> effects.setTimer(Tick.TICK, tick));
        return take(state, effects, step -> {
            step.tick();
            step.beat();
        });
    }

    @Override
    public Endpoint<S, C> suspicionsChanged(
            Endpoint<S, C> state, Set<Port> suspected, Effects<GroupMessage, GroupEvent> effects) {
        return take(state, effects, step -> step.suspect(suspected));
    }

    @Override
    public Endpoint<S, C> input(Endpoint<S, C> state, Input input, Effects<GroupMessage, GroupEvent> effects) {
        return take(state, effects, step -> step.input(input));
    }

    private Endpoint<S, C> take(
            Endpoint<S, C> state, Effects<GroupMessage, GroupEvent> effects, Consumer<Step<S, C>> event) {
        Step<S, C> step = steps.begin(state, settings, effects);
        event.accept(step);
        return step.finish();
    }
}
