package dev.hustings.actors;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs a network without faults on real actors, reports its outcome, and stops together with its processors. It is a
 * guest: it spawns under any actor, many can run at once, and it never terminates the host's system.
 */
public final class Run {
    private static final Logger LOG = LoggerFactory.getLogger(Run.class);

    public sealed interface Command {}

    /** Ends the run early. Its outcome is still reported, as incomplete. */
    public record Stop() implements Command {}

    private record AtRest() implements Command, DeadLetterSuppression {}

    private Run() {}

    /**
     * A run that sends its outcome to {@code replyTo}.
     *
     * @throws dev.hustings.input.BadInputException at once, if the network cannot run as described
     */
    public static <R extends Result> Behavior<Command> create(Network<R> network, ActorRef<Outcome<R>> replyTo) {
        return create(network, replyTo, outcome -> outcome);
    }

    /** A run that sends its outcome to {@code replyTo} as a message of that actor's own protocol. */
    public static <R extends Result, T> Behavior<Command> create(
            Network<R> network, ActorRef<T> replyTo, Function<Outcome<R>, T> asMessage) {
        return running(prepare(network), outcome -> replyTo.tell(asMessage.apply(outcome)));
    }

    /** Runs the network in an actor system of its own, and waits for the outcome. */
    public static <R extends Result> Outcome<R> toEnd(Network<R> network) {
        Setup<R> setup = prepare(network);
        return OwnSystem.await(report -> running(setup, report));
    }

    private static <R extends Result> Setup<R> prepare(Network<R> network) {
        ActorNetwork.requireRoom(network.topology());
        return new Setup<>(network, List.of());
    }

    private static <R extends Result> Behavior<Command> running(Setup<R> setup, Consumer<Outcome<R>> report) {
        return Behaviors.setup(context -> {
            ActorRef<Command> self = context.getSelf();
            var referee = new Referee<>(setup, Observer.NONE);
            var network = new ActorNetwork(referee, () -> self.tell(new AtRest()));
            network.spawn(context, Interference.NONE);
            return Behaviors.receive(Command.class)
                    .onMessage(Stop.class, stop -> {
                        network.halt("the run was stopped");
                        return Behaviors.same();
                    })
                    .onMessage(AtRest.class, rest -> {
                        Outcome<R> outcome = network.outcome(referee, Ending.AT_REST);
                        LOG.debug("{}", outcome);
                        report.accept(outcome);
                        return Behaviors.stopped();
                    })
                    .onSignal(PostStop.class, stopped -> {
                        network.halt("the run was stopped");
                        return Behaviors.same();
                    })
                    .build();
        });
    }
}
