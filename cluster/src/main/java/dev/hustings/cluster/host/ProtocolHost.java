package dev.hustings.cluster.host;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.links.LinkSettings;
import dev.hustings.cluster.links.Roster;
import dev.hustings.cluster.links.Station;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.layers.FailureDetector;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Network;
import dev.hustings.protocol.Input;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** A running processor of a hosted protocol. Whatever goes wrong in it, its actor system lives on. Thread-safe. */
public final class ProtocolHost {
    private final Hosting hosting;
    private final Station station;
    private final Switchboard switchboard;
    private final Resident resident;
    private final HostClock clock = HostClock.ofThisMachine();

    ProtocolHost(ActorSystem<?> system, Hosting hosting, HostListener listener) {
        Algorithm<?> algorithm = hosting.algorithm();
        var roster = new Roster(hosting.name(), algorithm.toString(), hosting.members());
        Network<?> network = Network.of(
                        algorithm, Topology.complete(roster.members().size()))
                .withIds(Ids.ASCENDING)
                .withSeed(0)
                .withHorizon(Horizon.NEVER);
        Setup<?> setup = new Setup<>(network, List.of());
        Vocabulary vocabulary = new Vocabulary().admitProtocolOf(setup);
        hosting.types().forEach(vocabulary::admit);
        this.hosting = hosting;
        this.station = new Station(
                system, roster, vocabulary, LinkSettings.of(system.settings().config()));
        this.switchboard = Switchboard.of(system);
        Store store =
                hosting.refusesAmnesia() ? new MarkedStore(hosting.store(), station::declareLife) : hosting.store();
        this.resident = new Resident(setup, hosting.withStore(store), station, listener, clock);
        station.start(resident);
    }

    /** The members, by the positions of their processors. */
    public List<Address> members() {
        return hosting.members();
    }

    /** The position of this node's processor. */
    public int position() {
        return station.self();
    }

    /** Queues the input behind those given before. The queue has no limit: flow control is the protocol's. */
    public void give(Input input) {
        station.submit(new Event.Given(input));
    }

    /** Makes the host ask its listener for {@link HostListener#inputs}. */
    public void wake() {
        station.wake();
    }

    /** The monotonic clock that the processor reads as {@link dev.hustings.protocol.Effects#now}. */
    public Duration now() {
        return Duration.ofNanos(clock.nanos());
    }

    /** The links to the other members. */
    public List<LinkMetrics> links() {
        return station.metrics();
    }

    /** Suspicions are counted if the protocol's outermost layer is the {@link FailureDetector}. */
    public HostMetrics metrics() {
        return new HostMetrics(resident.suspicions(), resident.suspected(), switchboard.malformedFrames(), links());
    }

    /** Handles the inputs given so far, sends what they caused, and stops. It waits for no other node. */
    public CompletionStage<Void> close() {
        return station.close();
    }
}
