package dev.hustings.cluster.engine;

import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.supervisor.FaultSupervisor;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.typed.Cluster;
import org.apache.pekko.cluster.typed.Subscribe;

/** A run on the cluster engine that is under way. Thread-safe. */
public final class ClusterRun<R extends Result> {
    private enum Over implements DeadLetterSuppression {
        NOW
    }

    private final Conductor<R> conductor;
    private final ActorRef<Object> front;
    private final CompletableFuture<Outcome<R>> outcome;

    ClusterRun(ActorSystem<?> system, Conductor<R> conductor) {
        this.conductor = conductor;
        this.front = system.systemActorOf(front(conductor), "hustings-supervisor-" + UUID.randomUUID(), Props.empty());
        // The outcome waits for the station to close, so that the nodes are dismissed before the caller can exit.
        this.outcome = conductor
                .outcome
                .handle((ended, failure) -> conductor.station.close())
                .thenCompose(closed -> closed)
                .thenRun(() -> front.tell(Over.NOW))
                .thenCompose(stopped -> conductor.outcome);
        conductor.station.start(conductor);
    }

    /** Takes the commands of a {@link FaultSupervisor}, and carries them out on every node. */
    public ActorRef<FaultSupervisor.Command> supervisor() {
        return front.narrow();
    }

    /**
     * If a node dies in mid-run, the outcome is incomplete, and names it. The stage fails with a {@link
     * BadInputException} if a node never answers, lacks the algorithm, or has a value that cannot cross the wire.
     */
    public CompletionStage<Outcome<R>> outcome() {
        return outcome.minimalCompletionStage();
    }

    /** Waits for the {@link #outcome}. */
    public Outcome<R> await() {
        try {
            return outcome.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof BadInputException refusal ? refusal : e;
        }
    }

    void gone(Address node, String how) {
        conductor.station.submit(new Conductor.Gone(node, how));
    }

    private static Behavior<Object> front(Conductor<?> conductor) {
        return Behaviors.setup(context -> {
            ActorRef<ClusterEvent.MemberRemoved> removals = context.getSelf().narrow();
            Cluster.get(context.getSystem())
                    .subscriptions()
                    .tell(Subscribe.create(removals, ClusterEvent.MemberRemoved.class));
            return Behaviors.receiveMessage(message -> {
                if (message instanceof ClusterEvent.MemberRemoved removed) {
                    conductor.station.submit(
                            new Conductor.Gone(removed.member().address(), "was removed from the cluster"));
                } else if (message instanceof FaultSupervisor.Command) {
                    conductor.station.submit(message);
                }
                return message == Over.NOW ? Behaviors.stopped() : Behaviors.same();
            });
        });
    }
}
