package org.example.election;

import dev.hustings.actors.Run;
import dev.hustings.election.ElectionResult;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.ring.Rings;
import dev.hustings.topology.Topology;
import java.util.function.LongConsumer;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** An application's actor that holds an election among children of its own, and passes on the leader's id. */
public final class Coordinator {
    public record Ended(Outcome<ElectionResult> outcome) {}

    private Coordinator() {}

    public static Behavior<Ended> create(LongConsumer onLeader) {
        return Behaviors.setup(context -> {
            var network = Network.of(Rings.changRoberts(), Topology.ring(5)).withIds(1, 4, 2, 5, 3);
            context.spawn(Run.create(network, context.getSelf(), Ended::new), "election");
            return Behaviors.receiveMessage(ended -> {
                onLeader.accept(ended.outcome().result().leader());
                return Behaviors.same();
            });
        });
    }
}
