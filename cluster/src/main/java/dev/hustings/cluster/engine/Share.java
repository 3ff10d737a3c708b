package dev.hustings.cluster.engine;

import dev.hustings.actors.ActorNetwork;
import dev.hustings.cluster.engine.Report.Described;
import dev.hustings.cluster.links.Station;
import dev.hustings.engine.Setup;
import dev.hustings.injection.FaultyLinks;
import dev.hustings.topology.Topology;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The processors of one run that are on this node. The station's thread drives it. */
final class Share {
    private enum Stop implements DeadLetterSuppression {
        NOW
    }

    private final ActorSystem<?> system;
    private final Station station;
    private final Dispatch dispatch;
    private final Deputy deputy;
    private final ActorNetwork network;
    private final LocalFaults faults;
    private final long preparedNanos = System.nanoTime();
    private @Nullable ActorRef<Stop> owner;

    Share(ActorSystem<?> system, Station station, Setup<?> setup, int nodes, boolean tracing) {
        this.system = system;
        this.station = station;
        this.dispatch = new Dispatch(station, new Placement(setup.lineup().topology(), nodes), nodes, tracing);
        this.deputy = new Deputy(setup, tracing, dispatch);
        this.network = new ActorNetwork(deputy, station::wake, dispatch);
        this.faults = new LocalFaults(deputy, station.self(), network, dispatch, station::wake);
    }

    void received(int node, Object message) {
        if (message instanceof Report.Seen seen) {
            dispatch.merge(seen);
        } else {
            dispatch.countFrom(node);
            obey((Order) message);
        }
    }

    /** Lets delayed messages through, and sends what the processors have queued. */
    void send() {
        if (deputy.isHalted()) {
            network.halt("");
        } else {
            faults.advance();
        }
        boolean idle = network.isAtRest();
        long due = deputy.isHalted() ? Long.MAX_VALUE : faults.read(FaultyLinks::nextDueNanos);
        if (due != Long.MAX_VALUE) {
            station.wakeIn(due - network.nanos());
        }
        dispatch.send(idle && due == Long.MAX_VALUE);
    }

    void tick() {
        deputy.reportTimers();
    }

    void halt() {
        network.halt("");
        faults.stopWatching();
    }

    void stop() {
        dispatch.abandon();
        halt();
        if (owner != null) {
            owner.tell(Stop.NOW);
        }
    }

    private void obey(Order order) {
        if (order instanceof Order.Post post) {
            network.post(post.position(), post.event());
        } else if (order instanceof Order.Pause pause) {
            network.setPaused(pause.position(), pause.paused());
        } else if (order instanceof Order.Change change) {
            faults.apply(change.action());
        } else if (order instanceof Order.Watch watch) {
            faults.watch(watch);
        } else if (order instanceof Order.Proceed proceed) {
            faults.proceed(proceed.ticket());
        } else if (order instanceof Order.Survey survey) {
            dispatch.report(standing(survey));
        } else if (order instanceof Order.Halt) {
            halt();
        } else if (order instanceof Order.Go go) {
            spawn(go.originNanos());
        }
    }

    private void spawn(long originNanos) {
        // JVMs on one machine share a clock, and so an origin. Another machine's reading falls outside this span.
        long now = System.nanoTime();
        network.startClockAt(originNanos - preparedNanos >= 0 && now - originNanos >= 0 ? originNanos : now);
        Behavior<Stop> parent = Behaviors.setup(context -> {
            network.spawn(context, faults);
            return Behaviors.receiveMessage(stop -> Behaviors.stopped());
        });
        owner = system.systemActorOf(parent, "hustings-run-" + UUID.randomUUID(), Props.empty());
    }

    private Report.Standing standing(Order.Survey survey) {
        Topology topology = deputy.setup().lineup().topology();
        Map<Integer, Described> states = new HashMap<>();
        survey.positions().stream()
                .filter(position -> !dispatch.has(position))
                .forEach(position -> states.put(position, Described.of(network.state(position))));
        int depth = survey.channel()
                .filter(channel -> !dispatch.has(topology.receiver(channel)))
                .map(network::depth)
                .orElse(0);
        return faults.read(links -> new Report.Standing(
                deputy.ledger().traffic(links.held()),
                links.blocked(),
                deputy.losses(),
                states,
                survey.channel()
                        .map(channel -> links.keptBack(channel::equals).count())
                        .orElse(0L),
                depth));
    }
}
