package dev.hustings.graph;

import dev.hustings.election.Leader;
import dev.hustings.graph.Edges.Edge;
import dev.hustings.graph.Message.Connect;
import dev.hustings.graph.Message.Hello;
import dev.hustings.graph.Message.Test;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.values.PersistentArray;
import org.jspecify.annotations.Nullable;

/**
 * Gallager, Humblet and Spira (1983): fragments merge over their lightest outgoing links until one spans the component,
 * and the higher id on its core is the leader. {@link Procedures} has the paper's rules.
 *
 * <p>The paper is given distinct weights. Here neighbours first exchange ids to make them, which also finds the dead
 * links and wakes the whole component.
 */
final class Ghs implements Protocol<Ghs.State, Message, Leader> {
    sealed interface State {}

    /**
     * Waits for each link to bring a greeting or fail.
     *
     * @param weights by port; infinite for a dead link, one to itself, and one that has yet to be heard from
     */
    record Greeting(Ports heard, PersistentArray<Weight> weights, Deferred deferred) implements State {}

    /** A member of a fragment, with the paper's variables: LN is {@code level}, FN {@code fragment}, SN {@code finding}. */
    record Member(
            int level,
            Weight fragment,
            boolean finding,
            @Nullable Port inBranch,
            @Nullable Edge testEdge,
            @Nullable Edge best,
            int findCount,
            Edges edges,
            Deferred deferred)
            implements State {}

    /** The links of the spanning tree, over which the leader is declared. */
    static Iterable<Port> branches(State state) {
        return ((Member) state).edges().branches();
    }

    @Override
    public State start(Self self, Effects<Message, Leader> effects) {
        for (Port port : self.ports()) {
            effects.send(port, new Hello(self.id(), port));
        }
        var unknown = PersistentArray.filled(self.ports().size(), Weight.INFINITE);
        return wakeUpIfGreeted(new Greeting(Ports.NONE, unknown, Deferred.NONE), effects);
    }

    @Override
    public State receive(State state, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Hello hello) {
            long id = effects.self().id();
            Weight weight = hello.id() == id ? Weight.INFINITE : Weight.of(id, from, hello.id(), hello.port());
            return weigh(state, from, weight, effects);
        }
        if (state instanceof Greeting early) {
            // Nothing else can arrive yet: all other messages follow this processor's own Connect.
            Deferred deferred = message instanceof Connect
                    ? early.deferred().plusConnect(from)
                    : early.deferred().plusTest(from, (Test) message);
            return new Greeting(early.heard(), early.weights(), deferred);
        }
        return new Procedures((Member) state, effects).respond(from, message);
    }

    /** Only a failed greeting is acted on. A link that dies later is outside the model, and may stall the election. */
    @Override
    public State sendFailed(State state, Port port, Message message, Effects<Message, Leader> effects) {
        return message instanceof Hello ? weigh(state, port, Weight.INFINITE, effects) : state;
    }

    private static State weigh(State state, Port port, Weight weight, Effects<Message, Leader> effects) {
        // A link that dies between its two greetings gives both answers; the first one stands.
        if (state instanceof Greeting me && !me.heard().contains(port)) {
            return wakeUpIfGreeted(
                    new Greeting(me.heard().plus(port), me.weights().with(port.index(), weight), me.deferred()),
                    effects);
        }
        return state;
    }

    private static State wakeUpIfGreeted(Greeting greeting, Effects<Message, Leader> effects) {
        if (greeting.heard().size() < greeting.weights().size()) {
            return greeting;
        }
        Edges edges = Edges.of(greeting.weights());
        var alone =
                new Member(0, Weight.INFINITE, false, null, null, edges.lightestBasic(), 0, edges, greeting.deferred());
        return new Procedures(alone, effects).wakeUp();
    }
}
