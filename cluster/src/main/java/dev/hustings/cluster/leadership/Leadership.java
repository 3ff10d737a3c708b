package dev.hustings.cluster.leadership;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Extension;
import org.apache.pekko.actor.typed.ExtensionId;

/**
 * This node's voter, and the elections that it serves. It works while a majority of the voters can reach each other,
 * whatever Pekko Cluster thinks of their membership, and it never ends its actor system. Thread-safe.
 */
public final class Leadership implements Extension {
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private static final class Id extends ExtensionId<Leadership> {
        @Override
        public Leadership createExtension(ActorSystem<?> system) {
            return start(system, LeadershipSettings.of(system));
        }
    }

    private static final Id ID = new Id();

    private final ActorSystem<?> system;
    private final LeadershipSettings settings;
    private final Clerk clerk;

    private Leadership(ActorSystem<?> system, LeadershipSettings settings) {
        this.system = system;
        this.settings = settings;
        this.clerk = new Clerk(system, settings);
    }

    /**
     * The voter that {@code hustings.leadership} describes.
     *
     * @throws dev.hustings.input.BadInputException if the settings are wrong, or the data folder is corrupt, in use or another voter's
     */
    public static Leadership get(ActorSystem<?> system) {
        return system.registerExtension(ID);
    }

    /** Starts a voter with settings that are not in the configuration. It waits for no other node. */
    public static Leadership start(ActorSystem<?> system, LeadershipSettings settings) {
        var leadership = new Leadership(system, settings);
        leadership.schedule();
        return leadership;
    }

    /** The election of this name. An idle one costs no messages. */
    public Election election(String name) {
        return clerk.elections.named(name);
    }

    /**
     * Asks the others to give this node's store the seat of the one that was lost at its address. It vouches that the
     * lost one will never run again. It does nothing for a store that has its seat.
     */
    public void admitAsReplacement() {
        clerk.admission.apply();
    }

    public LeadershipMetrics metrics() {
        return clerk.metrics();
    }

    public ActorSystem<?> system() {
        return system;
    }

    public LeadershipSettings settings() {
        return settings;
    }

    /** Completes, with the reason, if this node finds that it may not vote until someone steps in. That is logged too. */
    public CompletionStage<String> whenTurnedAway() {
        return clerk.admission.turnedAway.thenApplyAsync(why -> why, clerk.executor());
    }

    /** Completes when the voter has stopped and unlocked its folder; exceptionally if it failed, as on a full disk. */
    public CompletionStage<Void> whenStopped() {
        return clerk.stopped.minimalCompletionStage();
    }

    /**
     * Ends every term and stops the voter. Successors wait for no timeout, unless one of Pekko's leases is still held. A
     * coordinated shutdown does this by itself.
     */
    public CompletionStage<Void> close() {
        clerk.close();
        return whenStopped();
    }

    /** The voter goes on while the node exits, because Pekko's Singleton and Sharding need their leases until then. */
    private void schedule() {
        CoordinatedShutdown shutdown = CoordinatedShutdown.get(system);
        Supplier<CompletionStage<Done>> resign = this::resignElections;
        Supplier<CompletionStage<Done>> stop = () -> close().handle((nothing, failure) -> Done.done());
        Duration delay = settings.formationDelay();
        List<Cancellable> tasks = List.of(
                shutdown.addCancellableTask(
                        CoordinatedShutdown.PhaseBeforeClusterShutdown(), "hustings-resign", resign),
                shutdown.addCancellableTask(CoordinatedShutdown.PhaseClusterExitingDone(), "hustings-leave", stop),
                system.scheduler().scheduleOnce(delay, clerk.admission::formUnlessOpposed, system.executionContext()),
                system.scheduler().scheduleOnce(delay.plus(PATIENCE), clerk::explainWait, system.executionContext()));
        var unused = clerk.stopped.whenComplete((nothing, failure) -> tasks.forEach(Cancellable::cancel));
    }

    private CompletionStage<Done> resignElections() {
        CompletableFuture<?>[] resignations = clerk.elections.all().stream()
                .filter(election -> !election.name().startsWith(Election.LEASE_PREFIX))
                .map(election -> election.resign().toCompletableFuture())
                .toArray(CompletableFuture<?>[]::new);
        return CompletableFuture.allOf(resignations)
                .thenApply(nothing -> Done.done())
                .completeOnTimeout(Done.done(), settings.timing().lease().toMillis(), TimeUnit.MILLISECONDS);
    }
}
