package dev.hustings.cluster.engine;

import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Wiring;
import dev.hustings.engine.Witness;
import dev.hustings.injection.Action;
import dev.hustings.injection.FaultyLinks;
import dev.hustings.injection.LinkTable;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One node's copy of the faulty links, for the messages that its processors send. Only the conductor knows the plan.
 * While a send or an output could trigger a fault, its processor waits for the conductor's word, so that a fault takes
 * effect on every node before anything that its trigger causes. Thread-safe.
 */
final class LocalFaults implements Interference {
    private record Passed(Channel channel, Object message) {}

    private final Topology topology;
    private final Wiring network;
    private final Dispatch dispatch;
    private final Runnable onEarlierDue;
    private final boolean tracing;
    private final FaultyLinks links;
    private final Set<String> typesMet = new HashSet<>();
    private final Map<Long, CompletableFuture<Void>> tickets = new HashMap<>();

    /** While a counted message is carried, what would arrive; it is posted once the conductor has counted it. */
    private @Nullable List<Passed> passed;

    private long lastTicket;
    private volatile Order.Watch watch = Order.Watch.NOTHING;

    LocalFaults(Witness witness, int node, Wiring network, Dispatch dispatch, Runnable onEarlierDue) {
        Setup<?> setup = witness.setup();
        this.topology = setup.lineup().topology();
        this.network = network;
        this.dispatch = dispatch;
        this.onEarlierDue = onEarlierDue;
        this.tracing = witness.wantsTrace();
        this.links = new FaultyLinks(
                LinkTable.healthy(topology, setup.assumptions().detectsFailedSends()),
                new Dice(setup.network().seed(), "link faults of node " + node),
                this::arrive);
    }

    @Override
    public boolean touches(int from, int port) {
        if (tracing) {
            dispatch.withholdPosts();
        }
        return watch.messages() || !links.isHealthy(from, port);
    }

    @Override
    public Fate carry(int from, int port, Object message) {
        Fate fate;
        List<Passed> waiting = new ArrayList<>();
        synchronized (this) {
            if (typesMet.add(Values.typeName(message))) {
                dispatch.report(new Report.Met(message));
            }
            long due = links.nextDueNanos();
            passed = watch.messages() ? waiting : null;
            fate = links.carry(new Channel(from, port), message, network.nanos());
            passed = null;
            if (links.nextDueNanos() < due) {
                onEarlierDue.run();
            }
        }
        if (fate.failed()) {
            network.post(from, new Event.SendFailed(port, message));
        } else if (watch.messages()) {
            dispatch.report(new Report.Sent(from, message));
            askToProceed().join();
        }
        waiting.forEach(through -> post(through.channel(), through.message()));
        return fate;
    }

    @Override
    public void output(int position, Object output) {
        if (watch.outputs()) {
            askToProceed().join();
        }
    }

    synchronized void apply(Action action) {
        links.apply(action, network.nanos());
    }

    synchronized void watch(Order.Watch changed) {
        watch = changed;
    }

    synchronized void proceed(long ticket) {
        Optional.ofNullable(tickets.remove(ticket)).ifPresent(waiter -> waiter.complete(null));
    }

    /** Lets every processor go on, now and from now on. */
    synchronized void stopWatching() {
        watch = Order.Watch.NOTHING;
        List.copyOf(tickets.keySet()).forEach(this::proceed);
    }

    /** Lets through the messages whose delay is over. */
    synchronized void advance() {
        links.advance(network.nanos());
    }

    /** Reads the links, which must not be changed or kept. */
    synchronized <T> T read(Function<FaultyLinks, T> reader) {
        return reader.apply(links);
    }

    private synchronized CompletableFuture<Void> askToProceed() {
        if (watch.equals(Order.Watch.NOTHING)) {
            return CompletableFuture.completedFuture(null);
        }
        var answer = new CompletableFuture<Void>();
        tickets.put(++lastTicket, answer);
        dispatch.report(new Report.Ask(lastTicket));
        return answer;
    }

    private void arrive(Channel channel, Object message) {
        if (passed != null) {
            passed.add(new Passed(channel, message));
        } else {
            post(channel, message);
        }
    }

    private void post(Channel channel, Object message) {
        network.post(
                topology.receiver(channel),
                new Event.Arrival(topology.arrivalPort(channel.from(), channel.port()), message));
    }
}
