package dev.hustings.cluster.lease;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.coordination.lease.LeaseSettings;
import org.apache.pekko.coordination.lease.javadsl.Lease;

/** Our lease, but its client gets a successful result only after the first word of the loss. */
public final class Overtaken extends Lease {
    static final CompletableFuture<Void> ACQUIRED = new CompletableFuture<>();

    private final Lease real;

    public Overtaken(LeaseSettings settings, ExtendedActorSystem system) {
        this.real = new HustingsLease(settings, system);
    }

    @Override
    public CompletionStage<Boolean> acquire(Consumer<Optional<Throwable>> onLoss) {
        var told = new CompletableFuture<Boolean>();
        return real.acquire(onLoss.andThen(reason -> told.complete(true)))
                .thenCompose(won -> won && ACQUIRED.complete(null) ? told : CompletableFuture.completedStage(won));
    }

    @Override
    public CompletionStage<Boolean> acquire() {
        return acquire(reason -> {});
    }

    @Override
    public LeaseSettings getSettings() {
        return real.getSettings();
    }

    @Override
    public CompletionStage<Boolean> release() {
        return real.release();
    }

    @Override
    public boolean checkLease() {
        return real.checkLease();
    }
}
