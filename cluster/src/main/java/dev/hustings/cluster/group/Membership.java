package dev.hustings.cluster.group;

import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.host.HostListener;
import dev.hustings.cluster.host.HostMetrics;
import dev.hustings.cluster.host.Hosting;
import dev.hustings.cluster.host.ProtocolHost;
import dev.hustings.cluster.links.LinkSettings;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.multicast.Cargo;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Snapshot;
import dev.hustings.protocol.Input;
import dev.hustings.views.GroupRequest;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.typed.ActorSystem;

/** This node's member of a {@link Group}. It leaves by itself when its actor system shuts down. Thread-safe. */
public final class Membership {
    /** A member that cannot reach its group does not hold up a shutdown for longer. */
    private static final Duration LONGEST_FAREWELL = Duration.ofSeconds(3);

    /** What a snapshot's message needs besides the state. */
    private static final int SNAPSHOT_HEADER = 64 << 10;

    private final String name;
    private final Dialect<?> dialect;
    private final int maxPayload;
    private final int maxSnapshot;
    private final Outflow outflow;
    private final CompletableFuture<ProtocolHost> host = new CompletableFuture<>();
    private final CompletableFuture<Done> ended = new CompletableFuture<>();

    <E> Membership(ActorSystem<?> system, Hosting hosting, Dialect<E> dialect, Path folder, Recipient<E> recipient) {
        this.name = hosting.name();
        this.dialect = dialect;
        this.maxPayload = Dialect.setting(hosting.algorithm(), Dialect.MAX_PAYLOAD);
        this.maxSnapshot = LinkSettings.of(system.settings().config()).largestMessage() - SNAPSHOT_HEADER;
        Text.inRange("max-payload, with this hustings.cluster.links.largest-message,", maxPayload, 0, maxSnapshot);
        this.outflow = new Outflow(dialect::cost, dialect.initialCredit(hosting.algorithm()), this::resume);
        dialect.joining().ifPresent(outflow::add);
        String owner = "member " + Switchboard.of(system).placeAmong(hosting.members()) + " of "
                + hosting.members().size() + " in " + Text.quoted(name) + " ("
                + hosting.algorithm().name() + ")";
        FileStore store = FileStore.open(folder, owner);
        try {
            host.complete(hosting.withStore(store).start(system, new Listener<>(dialect, recipient, store)));
        } catch (RuntimeException refusal) {
            store.close();
            throw refusal;
        }
        resume();
        Cancellable task = CoordinatedShutdown.get(system)
                .addCancellableTask(CoordinatedShutdown.PhaseServiceStop(), "leave " + name, this::leaveSoon);
        var unused = ended.whenComplete((done, failure) -> task.cancel());
    }

    /**
     * Multicasts the payload after those before it. The stage completes when there is room for the next, which is at
     * once unless the group is behind; that says nothing of delivery. It fails, and nothing is sent, if the payload is
     * too large, the member has left, or its sender has ignored such stages for 16 MiB.
     */
    public CompletionStage<Done> multicast(Payload payload) {
        if (payload.size() > maxPayload) {
            return CompletableFuture.failedStage(new BadInputException("a payload of "
                    + Text.counted(payload.size(), "byte") + " is too large for " + Text.quoted(name)
                    + "; split it, or raise max-payload from " + maxPayload + " on every member"));
        }
        return outflow.add(payload);
    }

    /** In a group with views: asks for a new view, after all that was multicast so far. */
    public void flush() {
        outflow.add(taken(GroupRequest.FLUSH, "only a group with views can be flushed"));
    }

    /** In a totally ordered group: answers a {@link dev.hustings.order.Notice.SnapshotWanted}. */
    public void supply(Snapshot snapshot) {
        if (snapshot.state().size() > maxSnapshot) {
            throw new BadInputException(
                    "a snapshot of " + Text.counted(snapshot.state().size(), "byte")
                            + " is too large; raise hustings.cluster.links.largest-message on every member");
        }
        host.join().give(taken(snapshot, "only a totally ordered group takes snapshots"));
    }

    /** Leaves once all that was multicast so far is delivered, which waits for the group. */
    public CompletionStage<Done> leave() {
        outflow.end(dialect.leaving(), gone());
        return whenEnded();
    }

    /** Stops at once. To the others that is a crash, and payloads that were not yet delivered may never be. */
    public CompletionStage<Done> close() {
        host.join().close();
        return whenEnded();
    }

    /** Completes when the member has left or was closed, and fails with whatever else stopped it. */
    public CompletionStage<Done> whenEnded() {
        return ended.minimalCompletionStage();
    }

    /** Every node that may be in the group, by the positions that events name. */
    public List<Address> members() {
        return host.join().members();
    }

    /** This node's place among the {@link #members}. */
    public int position() {
        return host.join().position();
    }

    public HostMetrics metrics() {
        return host.join().metrics();
    }

    /** Leaves, but stops anyway if that takes long. */
    CompletionStage<Done> leaveSoon() {
        return leave().toCompletableFuture()
                .orTimeout(LONGEST_FAREWELL.toNanos(), TimeUnit.NANOSECONDS)
                .exceptionallyCompose(late -> close());
    }

    boolean isLeaving() {
        return outflow.isClosed();
    }

    /** Makes the host ask for inputs. */
    void resume() {
        if (host.isDone()) {
            host.join().wake();
        }
    }

    private Input taken(Input request, String otherwise) {
        if (!dialect.takes(request)) {
            throw new BadInputException(otherwise);
        }
        return request;
    }

    private IllegalStateException gone() {
        return new IllegalStateException("this member has left " + Text.quoted(name));
    }

    private final class Listener<E> implements HostListener {
        private final Dialect<E> dialect;
        private final Recipient<E> recipient;
        private final FileStore store;

        Listener(Dialect<E> dialect, Recipient<E> recipient, FileStore store) {
            this.dialect = dialect;
            this.recipient = recipient;
            this.store = store;
        }

        @Override
        public List<Input> inputs() {
            return recipient.lags() ? List.of() : outflow.take();
        }

        // The protocol repairs the loss later. Meanwhile it acknowledges nothing, so the group slows down, yet it
        // stays alive, so nobody suspects it.
        @Override
        public boolean admits(Object message) {
            return !(message instanceof Cargo && recipient.lags());
        }

        @Override
        public void output(Object output) {
            E event = dialect.events().cast(output);
            if (dialect.credit(event) > 0) {
                outflow.credit(dialect.credit(event));
            }
            if (dialect.isForApplication(event)) {
                recipient.accept(event);
            }
            if (dialect.hasLeft(event)) {
                close();
            }
        }

        @Override
        public void caughtUp() {
            recipient.handOver();
        }

        @Override
        public void stopped(Optional<Throwable> cause) {
            outflow.close(gone());
            store.close();
            recipient.end(cause);
            cause.ifPresentOrElse(ended::completeExceptionally, () -> ended.complete(Done.done()));
        }
    }
}
