package dev.hustings.examples;

import dev.hustings.actors.Run;
import dev.hustings.election.ElectionResult;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.ring.Rings;
import dev.hustings.topology.Topology;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Spawns an election inside an application's own actor system, and gets the result as a typed message. */
public final class EmbeddedElection {
    private record Ended(Outcome<ElectionResult> outcome) {}

    private EmbeddedElection() {}

    public static void main(String[] args) {
        Behavior<Ended> guardian = Behaviors.setup(context -> {
            var network = Network.of(Rings.dgs(), Topology.ring(5)).withIds(1, 4, 2, 5, 3);
            context.spawn(Run.create(network, context.getSelf(), Ended::new), "election");
            return Behaviors.receiveMessage(ended -> {
                context.getLog()
                        .info("The leader is {}", ended.outcome().result().leader());
                return Behaviors.stopped();
            });
        });
        ActorSystem.create(guardian, "application")
                .getWhenTerminated()
                .toCompletableFuture()
                .join();
    }
}
