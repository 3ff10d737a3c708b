package dev.hustings.injection;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Wiring;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.problem.Lineup;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Carries out a fault plan on a running network, for the actor runtime and the simulator alike. Only {@link #touches}
 * and {@link #watchesOutputs} may be called from more than one thread.
 */
public final class Injector implements Interference {
    private final Referee<?> referee;
    private final Topology topology;
    private final Wiring wiring;
    private final FaultyLinks links;
    private final Consumer<Action> onLinkChange;
    private final SortedSet<Integer> paused = new TreeSet<>();

    /** Type names from files that no message has matched yet; any that remain may be misspelt. */
    private final Set<Filter> unmatched = new LinkedHashSet<>();

    private Pending pending = Pending.NOTHING;
    private volatile boolean countsMessages;
    private volatile boolean counts;

    /** Applies the faults that take effect at the start. */
    public Injector(Plan<?> plan, Referee<?> referee, Wiring wiring) {
        this(plan, referee, wiring, action -> {});
    }

    /** For an engine whose messages travel on copies of the links, which {@code onLinkChange} keeps up to date. */
    public Injector(Plan<?> plan, Referee<?> referee, Wiring wiring, Consumer<Action> onLinkChange) {
        this.onLinkChange = onLinkChange;
        Setup<?> setup = plan.setup();
        this.referee = referee;
        this.topology = setup.lineup().topology();
        this.wiring = wiring;
        this.links = new FaultyLinks(
                LinkTable.healthy(topology, setup.assumptions().detectsFailedSends()),
                new Dice(setup.network().seed(), "link faults"),
                this::arrive);
        unmatched.addAll(plan.typeNames());
        carryOut(Pending.start(plan.faults()));
    }

    /** The holds and pauses that were never lifted, as {@link Ending} wants them. */
    public static List<String> leftovers(Topology topology, Collection<Channel> blocked, Collection<Integer> paused) {
        List<String> leftovers = new ArrayList<>();
        if (!blocked.isEmpty()) {
            leftovers.add("messages are still held on "
                    + Text.some(
                            blocked,
                            channel ->
                                    topology.name(channel.from()) + ">" + topology.name(topology.receiver(channel))));
        }
        if (!paused.isEmpty()) {
            leftovers.add("these processors are still paused: " + Text.some(paused, topology::name));
        }
        return leftovers;
    }

    /** Points out faults that still wait for their count, and type names that matched nothing, which may be misspelt. */
    public static List<String> unused(Topology topology, Collection<Fault> untriggered, Collection<Filter> unmatched) {
        return Stream.concat(
                        untriggered.stream().map(fault -> "never triggered: " + fault.spec(topology)),
                        unmatched.stream()
                                .map(filter -> "no message of type " + Text.quoted(filter.name()) + " met its fault"))
                .toList();
    }

    @Override
    public boolean touches(int from, int port) {
        return countsMessages || !links.isHealthy(from, port);
    }

    @Override
    public Fate carry(int from, int port, Object message) {
        met(message);
        Fate fate = links.carry(new Channel(from, port), message, wiring.nanos());
        if (fate.failed()) {
            wiring.post(from, new Event.SendFailed(port, message));
        } else {
            sent(from, message);
        }
        return fate;
    }

    /** Notes that such a message has met a faulty link. */
    public void met(Object message) {
        if (!unmatched.isEmpty()) {
            unmatched.removeIf(filter -> filter.accepts(message));
        }
    }

    /** Lets a send that did not fail trigger a fault. */
    public void sent(int from, Object message) {
        if (countsMessages) {
            carryOut(pending.sent(from, message, wiring.nanos()));
        }
    }

    /** Whether {@link #sent} could trigger anything. */
    public boolean watchesMessages() {
        return countsMessages;
    }

    /** Whether {@link #output} could trigger anything. */
    public boolean watchesOutputs() {
        return counts;
    }

    @Override
    public void output(int position, Object output) {
        if (counts) {
            carryOut(pending.output(position, output, wiring.nanos()));
        }
    }

    /** Applies a fault now. One that has a trigger, or does not fit the network, is refused. */
    public void inject(Fault fault) {
        if (!(fault.trigger() instanceof Trigger.AtStart) || fault.verb() == Verb.DEAD) {
            throw new BadInputException("dead links and faults with a trigger belong in the scenario; "
                    + fault.spec(topology) + " cannot be injected in mid-run");
        }
        carryOut(pending.fire(List.of(Plan.resolve(fault, referee.setup().network())), wiring.nanos()));
    }

    /** When {@link #advance} next has something to do; {@code Long.MAX_VALUE} if never. */
    public long nextDueNanos() {
        return Math.min(pending.nextDueNanos(), links.nextDueNanos());
    }

    /** Applies the faults whose time has come, and lets through the messages whose delay is over. */
    public void advance() {
        long now = wiring.nanos();
        while (pending.nextDueNanos() <= now) {
            carryOut(pending.tick());
        }
        links.advance(now);
    }

    public FaultyLinks links() {
        return links;
    }

    /** The ending of a run that has come to rest with the faults as they are now. */
    public Ending ending() {
        return ending(links.held(), links.blocked());
    }

    /** The same, given how many messages the copies of the links keep back, and on which channels they are held. */
    public Ending ending(long held, Collection<Channel> blocked) {
        List<String> unused = unused(topology, pending.untriggered(), unmatched);
        return new Ending(Ending.Reason.AT_REST, "", held, leftovers(topology, blocked, paused), unused);
    }

    private void carryOut(Pending.Progress progress) {
        pending = progress.rest();
        if (progress.due().isEmpty() && counts) {
            return;
        }
        progress.due().forEach(this::act);
        countsMessages = pending.countsMessages();
        counts = !pending.counting().isEmpty();
        LinkTable table = links.table();
        boolean lasts = pending.timed().isEmpty() && !counts;
        referee.setLastingCuts(channel -> lasts && table.stateOf(channel).isSevered());
        referee.setFaultsPending(!pending.timed().isEmpty());
    }

    private void act(Action action) {
        Lineup lineup = referee.setup().lineup();
        // Only a trace needs the fault in words, which for a million dead links are many.
        referee.injected(
                referee.wantsTrace()
                        ? action.entry(wiring.nanos(), lineup)
                        : new Entry.Injected(wiring.nanos(), "", action.kind(lineup)));
        if (!action.verb().actsOnProcessor()) {
            LinkTable before = links.table();
            links.apply(action, wiring.nanos());
            onLinkChange.accept(action);
            links.table().changedMinds(before, action).forEach(this::tellSuspects);
            return;
        }
        int position = action.position();
        boolean restarts = action.verb() == Verb.RESTART;
        action.event().ifPresent(event -> {
            referee.crashOrRestartPosted();
            wiring.post(position, event);
        });
        if (restarts && !links.table().suspectsOf(position).isEmpty()) {
            tellSuspects(position);
        }
        boolean pauses = action.verb() == Verb.PAUSE;
        if (pauses ? paused.add(position) : paused.remove(position)) {
            wiring.setPaused(position, pauses);
        }
    }

    private void tellSuspects(int position) {
        wiring.post(position, new Event.Suspicions(links.table().suspectsOf(position)));
    }

    private void arrive(Channel channel, Object message) {
        wiring.post(
                topology.receiver(channel),
                new Event.Arrival(topology.arrivalPort(channel.from(), channel.port()), message));
    }
}
