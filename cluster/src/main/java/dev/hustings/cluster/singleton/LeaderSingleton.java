package dev.hustings.cluster.singleton;

import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Term;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.apache.pekko.actor.InvalidActorNameException;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Describes an actor that runs while its node leads. Each term starts it afresh, and hands it the {@link Term} whose
 * token it should send with its writes. Immutable.
 *
 * <p>The proxy keeps messages while there is no leader. Delivery is at most once: what it sends to a leader that has
 * died, before that is noticed, is lost. Messages cross nodes as they are, so they need a Pekko serializer.
 *
 * @param stopMessage sent on a clean shutdown, to let the actor finish its work. A lost lease stops it at once.
 */
public record LeaderSingleton<M>(
        String name, Function<Term, Behavior<M>> behavior, Optional<M> stopMessage, Props props) {
    private static final Pattern NAME = Pattern.compile("[\\w.-]{1,200}");

    public LeaderSingleton {
        if (!NAME.matcher(name).matches()) {
            throw new BadInputException(
                    "a singleton's name is up to 200 letters, digits, dots, hyphens and underscores, not "
                            + Text.quoted(name));
        }
    }

    public static <M> LeaderSingleton<M> of(String name, Function<Term, Behavior<M>> behavior) {
        return new LeaderSingleton<>(name, behavior, Optional.empty(), Props.empty());
    }

    public LeaderSingleton<M> withStopMessage(M message) {
        return new LeaderSingleton<>(name, behavior, Optional.of(message), props);
    }

    public LeaderSingleton<M> withProps(Props changed) {
        return new LeaderSingleton<>(name, behavior, stopMessage, changed);
    }

    /** Stands for the singleton on this node, and returns its proxy. Call it once on each node. */
    public ActorRef<M> start(ActorSystem<?> system) {
        return start(Leadership.get(system));
    }

    public ActorRef<M> start(Leadership leadership) {
        return spawn(leadership, true);
    }

    /** In place of {@link #start}, on a voter that should reach the singleton but never run it. */
    public ActorRef<M> proxy(Leadership leadership) {
        return spawn(leadership, false);
    }

    private ActorRef<M> spawn(Leadership leadership, boolean stands) {
        Behavior<Object> keeper = Behaviors.setup(
                context -> Behaviors.withTimers(timers -> new Keeper<>(context, timers, this, leadership, stands)));
        try {
            return leadership
                    .system()
                    .systemActorOf(keeper, "hustings-singleton-" + name, Props.empty())
                    .narrow();
        } catch (InvalidActorNameException e) {
            throw new BadInputException(
                    "the singleton " + Text.quoted(name) + " is on this node already; keep its proxy", e);
        }
    }
}
