package dev.hustings.examples;

import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.order.Finish;
import dev.hustings.order.Notice;
import dev.hustings.order.OrderResult;
import dev.hustings.order.TotalOrder;
import dev.hustings.outcome.Outcome;
import dev.hustings.protocol.Input;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.supervisor.FaultSupervisor.Give;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/**
 * Three {@link Counter}s on real actors. Replica 2 doubles while replica 0 adds 5, but its messages to the sequencer are
 * held up: it guesses that its doubling comes first, and has to roll back.
 */
public final class ReplicatedCounter extends AbstractBehavior<ReplicatedCounter.Event> {
    /** What the application's actor hears from the group. */
    public sealed interface Event {}

    private record Heard(int replica, Notice notice) implements Event {}

    private record Ended(Outcome<OrderResult> outcome) implements Event {}

    private static final Links SLOW_LINK = Links.oneWay(2, 0);

    private final List<Counter> replicas = List.of(new Counter(), new Counter(), new Counter());
    private final ActorRef<FaultSupervisor.Command> group;
    private final Consumer<List<Counter>> report;
    private boolean hasAdded;

    private ReplicatedCounter(ActorContext<Event> context, Consumer<List<Counter>> report) {
        super(context);
        this.report = report;
        ActorRef<Event> self = context.getSelf();
        var scenario = Scenario.of(TotalOrder.forApplications(), Topology.complete(3), Faults.hold(SLOW_LINK));
        var listener = new Observer() {
            @Override
            public void output(int position, Object notice) {
                self.tell(new Heard(position, (Notice) notice));
            }
        };
        group = context.spawn(
                FaultSupervisor.open(scenario, listener, outcome -> self.tell(new Ended(outcome))), "group");
        give(2, Multicast.of(Counter.twice()));
    }

    /** Hands the replicas to {@code report} when all operations are final. */
    public static Behavior<Event> create(Consumer<List<Counter>> report) {
        return Behaviors.setup(context -> new ReplicatedCounter(context, report));
    }

    public static void main(String[] args) {
        ActorSystem.create(create(replicas -> {}), "counter")
                .getWhenTerminated()
                .toCompletableFuture()
                .join();
    }

    @Override
    public Receive<Event> createReceive() {
        return newReceiveBuilder()
                .onMessage(Heard.class, this::onHeard)
                .onMessage(Ended.class, this::onEnded)
                .build();
    }

    private Behavior<Event> onHeard(Heard heard) {
        Counter counter = replicas.get(heard.replica());
        counter.hear(heard.notice()).ifPresent(answer -> give(heard.replica(), answer));
        if (heard.replica() != 2) {
            return this;
        }
        if (heard.notice() instanceof Notice.Optimistic) {
            getContext().getLog().info("Replica 2 works ahead to {}", counter.likely());
            if (!hasAdded) {
                hasAdded = true;
                give(0, Multicast.of(Counter.add(5)));
            }
        } else if (heard.notice() instanceof Notice.Revoked) {
            getContext().getLog().info("Replica 2 guessed wrong, and rolls back to {}", counter.likely());
            group.tell(new FaultSupervisor.Inject(
                    Faults.release(SLOW_LINK), getContext().getSystem().ignoreRef()));
            IntStream.range(0, replicas.size()).forEach(replica -> give(replica, new Finish()));
            group.tell(new FaultSupervisor.Finish());
        }
        return this;
    }

    private Behavior<Event> onEnded(Ended ended) {
        List<Long> values = replicas.stream().map(Counter::settled).toList();
        getContext()
                .getLog()
                .info("The run is {}, and the replicas hold {}", ended.outcome().status(), values);
        report.accept(replicas);
        return Behaviors.stopped();
    }

    private void give(int replica, Input input) {
        group.tell(new Give(replica, input, getContext().getSystem().ignoreRef()));
    }
}
