package dev.hustings.cluster.host;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Crew;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.links.Station;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Stable;
import dev.hustings.engine.Stepper;
import dev.hustings.input.Durations;
import dev.hustings.layers.FailureDetector;
import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Timer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.pekko.actor.Address;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes the steps of a hosted processor. Saves, outputs and sends wait for the end of the station's turn and then take
 * place in that order, so one write to the store serves all the steps of a turn.
 */
final class Resident extends Stepper implements Crew {
    private static final Logger LOG = LoggerFactory.getLogger(ProtocolHost.class);

    private final Hosting hosting;
    private final Station station;
    private final HostListener listener;
    private final HostClock clock;
    private final int[] portOfMember;
    private final Set<Address> silent = new HashSet<>();
    private final Timers timers = new Timers();
    private final List<Object> outputs = new ArrayList<>();
    private final Event firstEvent;
    private Object state = Dormant.ASLEEP;
    private Stable stable;
    private boolean unsaved = true;
    private long stepNanos;
    private volatile IntSet suspectedPorts = IntSet.EMPTY;
    private final AtomicLong suspicions = new AtomicLong();

    Resident(Setup<?> setup, Hosting hosting, Station station, HostListener listener, HostClock clock) {
        super(setup);
        this.hosting = hosting;
        this.station = station;
        this.listener = listener;
        this.clock = clock;
        this.position = station.self();
        this.portOfMember = new int[topology.size()];
        for (int port = 0; port < topology.degree(position); port++) {
            portOfMember[topology.neighbour(position, port)] = port;
        }
        Optional<Stable> loaded = hosting.store().load();
        this.stable = loaded.orElse(Stable.FRESH);
        this.firstEvent = loaded.isPresent() ? Event.RESTART : Event.START;
    }

    long suspicions() {
        return suspicions.get();
    }

    List<Address> suspected() {
        return suspectedPorts.stream()
                .map(port -> topology.neighbour(position, port))
                .sorted()
                .mapToObj(hosting.members()::get)
                .toList();
    }

    @Override
    public void started() {
        step(firstEvent);
        saveIfChanged();
    }

    @Override
    public void received(int member, Object message) {
        if (listener.admits(message)) {
            step(new Event.Arrival(portOfMember[member], message));
        }
    }

    @Override
    public void handle(Object task) {
        step((Event) task);
    }

    @Override
    public void beforeSending() {
        listener.inputs().forEach(input -> step(new Event.Given(input)));
        long now = clock.nanos();
        while (timers.nextDueNanos() <= now) {
            step(new Event.TimerFired(timers.takeNext()));
        }
        noteSuspicions();
        saveIfChanged();
        if (!outputs.isEmpty()) {
            outputs.forEach(listener::output);
            outputs.clear();
            listener.caughtUp();
        }
        if (timers.nextDueNanos() != Long.MAX_VALUE) {
            station.wakeIn(timers.nextDueNanos() - clock.nanos());
        }
    }

    /** Says once for each silence that a member is being given up. */
    @Override
    public void tick() {
        station.declareRank(listener.rank());
        for (LinkMetrics link : station.metrics()) {
            if (link.silence().compareTo(station.settings().giveUpAfter()) < 0) {
                silent.remove(link.node());
            } else if (silent.add(link.node()) && link.refusal().isEmpty()) {
                LOG.warn(
                        "'{}' has heard nothing from {} for {}; messages to it are discarded until it answers",
                        hosting.name(),
                        Addresses.text(link.node()),
                        Durations.format(station.settings().giveUpAfter()));
            }
        }
    }

    @Override
    public void refused(Address node, String why) {
        LOG.error("{}", why);
        listener.refused(node, why);
    }

    @Override
    public void rivalled(Address node, List<Address> members, long rank) {
        listener.rivalled(node, members, rank);
    }

    @Override
    public void stopped(Optional<Throwable> cause) {
        cause.ifPresent(thrown -> LOG.error("'{}' has stopped on this node", hosting.name(), thrown));
        listener.stopped(cause);
    }

    @Override
    protected void sendOn(int port, Object message) {
        station.send(topology.neighbour(position, port), message);
    }

    @Override
    public void output(Object output) {
        outputs.add(requireNonNull(output, "an output"));
    }

    @Override
    protected void arm(Timer timer, long delayNanos) {
        timers.arm(timer, stepNanos + delayNanos);
    }

    @Override
    public void cancelTimer(Timer timer) {
        timers.cancel(timer);
    }

    @Override
    protected void cancelAllTimers() {
        timers.clear();
    }

    @Override
    protected int draw(int bound) {
        return ThreadLocalRandom.current().nextInt(bound);
    }

    @Override
    public Duration now() {
        return Duration.ofNanos(stepNanos);
    }

    @Override
    protected Stable stable() {
        return stable;
    }

    @Override
    protected void keep(Stable changed) {
        stable = changed;
        unsaved = true;
    }

    private void noteSuspicions() {
        if (state instanceof FailureDetector.State<?> watching
                && !watching.vigil().suspected().equals(suspectedPorts)) {
            suspicions.addAndGet(
                    watching.vigil().suspected().minus(suspectedPorts).size());
            suspectedPorts = watching.vigil().suspected();
        }
    }

    private void saveIfChanged() {
        if (unsaved) {
            hosting.store().save(stable);
            unsaved = false;
        }
    }

    private void step(Event event) {
        stepNanos = clock.nanos();
        state = advance(state, event);
    }
}
