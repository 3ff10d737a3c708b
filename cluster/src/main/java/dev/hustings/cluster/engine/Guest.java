package dev.hustings.cluster.engine;

import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.links.Crew;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.links.Roster;
import dev.hustings.cluster.links.Station;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.engine.Setup;
import dev.hustings.input.BadInputException;
import java.time.Duration;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run's crew on a node that serves the engine. It leaves when it is dismissed, or loses its conductor. */
final class Guest implements Crew {
    private static final Logger LOG = LoggerFactory.getLogger(ClusterEngine.class);

    private final ActorSystem<?> system;
    private final Registry registry;
    private final Roster roster;
    private final Vocabulary vocabulary = new Vocabulary();
    private final Station station;
    private final Duration patience;
    private final Set<Integer> unreachable = new HashSet<>();
    private @Nullable Share share;

    private Guest(ActorSystem<?> system, Registry registry, Roster roster) {
        this.system = system;
        this.registry = registry;
        this.roster = roster;
        this.station = Conductor.station(system, roster, vocabulary);
        this.patience = Conductor.patience(system);
    }

    static void accept(ActorSystem<?> system, Registry registry, Roster invitation) {
        if (invitation.protocol().equals(Conductor.PROTOCOL)) {
            var guest = new Guest(system, registry, invitation);
            guest.station.start(guest);
        }
    }

    @Override
    public void received(int member, Object message) {
        if (message instanceof Order.Prepare prepare) {
            orRefuse(() -> prepare(prepare));
        } else if (message instanceof Order.Dismiss) {
            station.close();
        } else if (share != null) {
            share.received(member, message);
        }
    }

    @Override
    public void beforeSending() {
        if (share != null) {
            orRefuse(share::send);
        }
    }

    @Override
    public void tick() {
        if (share != null) {
            share.tick();
        }
        for (LinkMetrics link : station.metrics()) {
            if (link.silence().compareTo(patience) > 0) {
                restarted(roster.members().indexOf(link.node()));
            }
        }
    }

    @Override
    public void restarted(int member) {
        if (member == Conductor.PLACE) {
            LOG.warn("Giving up '{}': its conductor is gone", roster.name());
            station.close();
        } else if (unreachable.add(member)) {
            station.send(Conductor.PLACE, new Report.Unreachable(member));
        }
    }

    @Override
    public void unreadable(int member, String why) {
        refuse("it cannot read a message: " + why);
    }

    @Override
    public void stopped(Optional<Throwable> cause) {
        cause.ifPresent(thrown -> LOG.error("'{}' failed on this node", roster.name(), thrown));
        if (share != null) {
            share.stop();
        }
    }

    private void prepare(Order.Prepare prepare) {
        int nodes = roster.members().size() - 1;
        Setup<?> setup = prepare.setUp(registry, nodes);
        vocabulary.admitProtocolOf(setup);
        share = new Share(system, station, setup, nodes, prepare.tracing());
        station.send(Conductor.PLACE, new Report.Ready());
    }

    private void orRefuse(Runnable work) {
        try {
            work.run();
        } catch (BadInputException refusal) {
            refuse(String.valueOf(refusal.getMessage()));
        }
    }

    private void refuse(String why) {
        if (share != null) {
            share.halt();
        }
        station.send(Conductor.PLACE, new Report.Refused(why));
    }
}
