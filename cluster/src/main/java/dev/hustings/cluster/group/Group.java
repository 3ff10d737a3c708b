package dev.hustings.cluster.group;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.cluster.host.Hosting;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.order.TotalOrder;
import dev.hustings.views.GroupEvent;
import dev.hustings.views.Views;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import org.apache.pekko.NotUsed;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.japi.Pair;
import org.apache.pekko.stream.javadsl.Flow;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;

/**
 * Describes a group that this node can join, with events of type {@code E}. Every member gives the same name, members
 * and settings, and a folder of its own. Immutable.
 *
 * <p>The folder holds a few hundred bytes that tell a restart from a first start, and no payloads.
 */
public final class Group<E> {
    private static final int DEFAULT_MAX_PAYLOAD = 64 << 10;
    private static final int DEFAULT_VIEW_BACKLOG = 4096;

    private final Dialect<E> dialect;
    private final Hosting hosting;
    private final Path folder;

    private Group(Dialect<E> dialect, String name, Algorithm<?> algorithm, Collection<Address> members, Path folder) {
        this.dialect = dialect;
        this.hosting = Hosting.of(name, algorithm, members).refusingAmnesia();
        this.folder = folder;
    }

    /** Members deliver the same payloads in the same order, first as a guess and then for good, while a majority is up. */
    public static Group<Notice> totalOrder(String name, Collection<Address> members, Path folder) {
        Algorithm<?> algorithm = TotalOrder.forApplications().with(Dialect.MAX_PAYLOAD, DEFAULT_MAX_PAYLOAD);
        return new Group<>(Dialect.TOTAL_ORDER, name, algorithm, members, folder);
    }

    /** Members agree on views, and on the payloads of each view, which keep their sender's order. */
    public static Group<GroupEvent> views(String name, Collection<Address> members, Path folder) {
        Algorithm<?> algorithm = Views.strongForApplications()
                .with("founders", 0)
                .with("backlog", DEFAULT_VIEW_BACKLOG)
                .with(Dialect.MAX_PAYLOAD, DEFAULT_MAX_PAYLOAD);
        return new Group<>(Dialect.VIEWS, name, algorithm, members, folder);
    }

    /** With a setting of the protocol, such as {@code timeout}. */
    public Group<E> with(String key, Object value) {
        return new Group<>(dialect, hosting.name(), hosting.algorithm().with(key, value), hosting.members(), folder);
    }

    /**
     * Joins, without waiting for other members. Events come on the member's own thread, so {@code events} must not
     * block; if it throws, the member stops.
     *
     * @throws dev.hustings.input.BadInputException if this node is no member, a setting is wrong, or the folder is corrupt or in use
     */
    public Membership join(ActorSystem<?> system, Consumer<? super E> events) {
        return new Membership(system, hosting, dialect, folder, events::accept);
    }

    /**
     * A member as a stream: payloads in, events out, with backpressure on both sides. A slow reader slows the whole
     * group. It joins when it is run, goes on reading after its input completes, and leaves when it is cancelled.
     */
    public Flow<Payload, E, CompletionStage<Membership>> flow() {
        return Flow.fromMaterializer((materializer, attributes) -> {
            var inflow = new Inflow<E>(dialect::weight);
            var member = new Membership(Adapter.toTyped(materializer.system()), hosting, dialect, folder, inflow);
            inflow.onCaughtUp(member::resume);
            Sink<Payload, NotUsed> payloads = Flow.<Payload>create()
                    .mapAsync(1, member::multicast)
                    .to(Sink.onComplete(end -> {
                        if (end.isFailure() && !member.isLeaving()) {
                            inflow.end(Optional.of(end.failed().get()));
                        }
                    }));
            Source<E, NotUsed> events = Source.unfoldAsync(
                            inflow, from -> from.read().thenApply(run -> run.map(some -> Pair.create(from, some))))
                    .<E>mapConcat(run -> run)
                    .watchTermination((unused, end) -> {
                        end.whenComplete((done, failure) -> {
                            inflow.abandon();
                            member.leaveSoon();
                        });
                        return unused;
                    });
            return Flow.fromSinkAndSource(payloads, events).mapMaterializedValue(unused -> member);
        });
    }
}
