package dev.hustings.cluster.lease;

import dev.hustings.cluster.leadership.Election;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Term;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Extension;
import org.apache.pekko.actor.typed.ExtensionId;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.coordination.lease.LeaseSettings;
import org.apache.pekko.coordination.lease.javadsl.Lease;

/**
 * Pekko's lease, as an election on this node's {@link Leadership}. Of Pekko's timeouts it uses only
 * {@code lease-operation-timeout}; how long a lease lasts is {@code hustings.leadership.lease}. Thread-safe.
 */
public final class HustingsLease extends Lease {
    private record Desks(Map<String, Desk> byLease) implements Extension {}

    private static final class DesksId extends ExtensionId<Desks> {
        @Override
        public Desks createExtension(ActorSystem<?> system) {
            return new Desks(new ConcurrentHashMap<>());
        }
    }

    private static final DesksId DESKS = new DesksId();

    private final LeaseSettings settings;
    private final Desk desk;

    /** For Pekko's {@code LeaseProvider}. */
    public HustingsLease(LeaseSettings settings, ExtendedActorSystem classic) {
        ActorSystem<?> system = Adapter.toTyped(classic);
        Leadership leadership = Leadership.get(system);
        this.settings = settings;
        this.desk = system.registerExtension(DESKS)
                .byLease()
                .computeIfAbsent(settings.leaseName(), name -> Desk.open(leadership, electionOf(leadership, name)));
    }

    /** The term behind the lease of this name, if this node holds it. Pekko's own interface has no fencing token. */
    public static Optional<Term> term(ActorSystem<?> system, String leaseName) {
        return electionOf(Leadership.get(system), leaseName).term();
    }

    @Override
    public LeaseSettings getSettings() {
        return settings;
    }

    @Override
    public CompletionStage<Boolean> acquire() {
        return acquire(reason -> {});
    }

    @Override
    public CompletionStage<Boolean> acquire(Consumer<Optional<Throwable>> onLoss) {
        return desk.acquire(
                settings.ownerName(), onLoss, settings.timeoutSettings().getOperationTimeout());
    }

    @Override
    public CompletionStage<Boolean> release() {
        return desk.release(settings.ownerName(), settings.timeoutSettings().getOperationTimeout());
    }

    @Override
    public boolean checkLease() {
        return desk.isHeldBy(settings.ownerName());
    }

    private static Election electionOf(Leadership leadership, String leaseName) {
        return leadership.election(Election.LEASE_PREFIX + leaseName);
    }
}
