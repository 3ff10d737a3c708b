package dev.hustings.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** An application's actor system, with Pekko's default settings, in which either side's actors are guests. */
final class Host {
    private sealed interface Command {}

    private record Spawn(Behavior<?> behavior, Guest guest) implements Command {}

    private record Stop(Guest guest) implements Command {}

    private record Stopped(Guest guest) implements Command {}

    /** An actor under the host's guardian. */
    final class Guest {
        private final CompletableFuture<Done> stopped = new CompletableFuture<>();
        private @Nullable ActorRef<?> ref;

        /** Waits until the actor and all its descendants are gone. */
        void stop() {
            system.tell(new Stop(this));
            stopped.join();
        }
    }

    private final ActorSystem<Command> system;

    Host() {
        // SLF4J complains if it is still starting when Pekko's threads first log.
        LoggerFactory.getILoggerFactory();
        system = ActorSystem.create(Behaviors.receive(Host::obey), "host");
    }

    Guest spawn(Behavior<?> behavior) {
        var guest = new Guest();
        system.tell(new Spawn(behavior, guest));
        return guest;
    }

    /** An actor that spawns {@code child} and hands on its reply. */
    static <T> Behavior<T> replyingTo(Function<ActorRef<T>, Behavior<?>> child, Consumer<T> onReply) {
        return Behaviors.setup(context -> {
            context.spawnAnonymous(child.apply(context.getSelf()));
            return Behaviors.receiveMessage(reply -> {
                onReply.accept(reply);
                return Behaviors.same();
            });
        });
    }

    private static Behavior<Command> obey(ActorContext<Command> context, Command command) {
        if (command instanceof Spawn spawn) {
            ActorRef<?> ref = context.spawnAnonymous(spawn.behavior());
            spawn.guest().ref = ref;
            context.watchWith(ref, new Stopped(spawn.guest()));
        } else if (command instanceof Stop stop) {
            context.stop(requireNonNull(stop.guest().ref));
        } else if (command instanceof Stopped stopped) {
            stopped.guest().stopped.complete(Done.done());
        }
        return Behaviors.same();
    }
}
