package dev.hustings.cluster.leadership;

import static java.util.stream.Collectors.joining;

import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.host.HostListener;
import dev.hustings.cluster.host.Hosting;
import dev.hustings.cluster.host.ProtocolHost;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.input.BadInputException;
import dev.hustings.leadership.Leases;
import dev.hustings.leadership.Notice;
import dev.hustings.leadership.Request;
import dev.hustings.protocol.Input;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** Hosts the voter in its folder, and passes its notices to the {@link Elections} and the {@link Admission}. */
final class Clerk implements HostListener {
    final CompletableFuture<Void> stopped = new CompletableFuture<>();
    final Elections elections;
    final Admission admission;

    private final ActorSystem<?> system;
    private final List<Address> voters;
    private final FileStore store;

    /** The voter's thread may need it before the constructor is through. */
    private final CompletableFuture<ProtocolHost> host = new CompletableFuture<>();

    private volatile boolean stopping;

    Clerk(ActorSystem<?> system, LeadershipSettings settings) {
        var hosting = Hosting.of(settings.name(), Leases.voters(settings.timing()), settings.voters());
        Switchboard.of(system).placeAmong(hosting.members());
        this.system = system;
        this.voters = hosting.members();
        this.elections = new Elections(this, voters);
        this.admission =
                new Admission(settings, voters, self(), () -> host.join().wake());
        // A store that voted among other members could be counted in two majorities, so the members are in its name.
        String members = voters.stream().map(Addresses::text).collect(joining(","));
        this.store = FileStore.open(settings.data(), "voter " + Addresses.text(self()) + " of " + members);
        try {
            host.complete(hosting.withStore(store).start(system, this));
        } catch (RuntimeException e) {
            store.close();
            throw e.getCause() instanceof MalformedException
                    ? new BadInputException(
                            e.getMessage() + "; empty the folder, and start this node as a replacement", e)
                    : e;
        }
    }

    void give(Request request) {
        host.join().give(request);
    }

    void explainWait() {
        if (elections.epoch() < 0 && !stopping) {
            admission.explainWait(host.join().links());
        }
    }

    void close() {
        // A client of Pekko's Lease has no token, and needs the margin to stop, so its successor must wait.
        if (!elections.holdsPekkoLease()) {
            give(new Request.Leave());
        }
        host.join().close();
    }

    LeadershipMetrics metrics() {
        return elections.metrics(
                Switchboard.of(system).malformedFrames(), host.join().links());
    }

    long nanos() {
        return host.join().now().toNanos();
    }

    Address self() {
        return system.address();
    }

    Executor executor() {
        return system.executionContext();
    }

    boolean hasStopped() {
        return stopping;
    }

    @Override
    public List<Input> inputs() {
        return admission.takeRequests();
    }

    @Override
    public void output(Object output) {
        var notice = (Notice) output;
        elections.heard(notice);
        // The host stays, so that its links go on telling the other voters.
        if (notice instanceof Notice.Dissolved) {
            endElections();
        }
        admission.heard(notice);
    }

    @Override
    public void refused(Address node, String why) {
        if (!voters.contains(node) && elections.epoch() < 0) {
            admission.claimedBy(node);
        }
    }

    /** Only a cluster that can elect is a rival, so a voter that was left behind by a retired one stops nobody. */
    @Override
    public long rank() {
        return elections.isSupported() ? elections.epoch() + 1 : 0;
    }

    /** A voter that no majority answers may be far behind its cluster, so its epoch must not condemn the others. */
    @Override
    public void rivalled(Address node, List<Address> members, long rank) {
        if (rank() > 0) {
            admission.rivalled(node, members, rank, rank());
        }
    }

    @Override
    public void stopped(Optional<Throwable> cause) {
        try {
            endElections();
            store.close();
        } finally {
            cause.ifPresentOrElse(stopped::completeExceptionally, () -> stopped.complete(null));
        }
    }

    private void endElections() {
        stopping = true;
        elections.stopped();
    }
}
