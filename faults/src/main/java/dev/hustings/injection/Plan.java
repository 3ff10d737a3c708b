package dev.hustings.injection;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.engine.HeapRoom;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Target;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;

/** A scenario that has been checked against its topology, with its random links drawn. Immutable. */
public record Plan<R extends Result>(Setup<R> setup, List<Fault> faults) {
    private static final int MOST_RANDOM_LINKS = 10_000_000;
    private static final long HEAP_BYTES_A_LINK = 200;

    /** Enough for the largest consensus. */
    private static final int MOST_LINKS_UNDER_SUSPICION = 50_000_000;

    /** Checks the scenario, and refuses it with a {@link BadInputException} if it cannot run as described. */
    public static <R extends Result> Plan<R> of(Scenario<R> scenario) {
        Network<R> network = scenario.network();
        List<Fault> faults =
                scenario.faults().stream().map(fault -> resolve(fault, network)).toList();
        Topology topology = network.layout();
        Set<Channel> dead = new LinkedHashSet<>();
        for (Fault fault : faults) {
            if (fault.verb() == Verb.DEAD) {
                for (Links.Pair pair : ((Links.Listed) fault.target()).pairs()) {
                    Channel channel = topology.channel(pair.from(), pair.to());
                    if (!dead.contains(topology.reverse(channel))) {
                        dead.add(channel);
                    }
                }
            }
        }
        return new Plan<>(new Setup<>(network, List.copyOf(dead)), faults);
    }

    /** The fault with its links drawn, or a refusal if it does not fit the network. */
    public static Fault resolve(Fault planned, Network<?> network) {
        Topology topology = network.layout();
        Fault fault =
                planned.target() instanceof Links.Drawn drawn ? planned.on(draw(drawn, planned, network)) : planned;
        boolean oneWay = false;
        if (fault.target() instanceof Links.Listed listed) {
            listed.pairs().forEach(pair -> topology.channel(pair.from(), pair.to()));
            oneWay = listed.pairs().stream().anyMatch(pair -> !pair.bothWays());
        } else if (fault.target() instanceof Links.Across across) {
            across.groups().forEach(group -> group.forEach(topology::requirePosition));
        } else if (fault.target() instanceof Target.Processor processor) {
            requireProcessor(processor.position(), fault.trigger(), topology);
        }
        if (fault.verb() == Verb.DEAD && (oneWay || !(fault.target() instanceof Links.Listed))) {
            throw new BadInputException("dead links are dead both ways, and are listed (3-4,7-8) or drawn (random:2);"
                    + " use cut for " + fault.target().spec(topology));
        }
        // Other wide faults are looked up message by message, but each processor is told all of its suspects.
        if (fault.verb() == Verb.SUSPECT
                && !(fault.target() instanceof Links.Listed)
                && topology.linkCount() > MOST_LINKS_UNDER_SUSPICION) {
            throw new BadInputException("suspect takes all, or groups, on at most "
                    + Text.counted(MOST_LINKS_UNDER_SUSPICION, "link") + ", and " + topology + " has "
                    + Text.grouped(topology.linkCount()) + "; list the links, as in 1>0");
        }
        if (fault.trigger() instanceof Trigger.AtTime at
                && at.time().compareTo(network.horizon().time()) > 0) {
            throw new BadInputException("the fault at " + Durations.format(at.time()) + " lies past the horizon of "
                    + Durations.format(network.horizon().time()) + "; move the horizon");
        }
        return fault;
    }

    /** The types of message that faults name in text. */
    public List<Filter> typeNames() {
        return faults.stream()
                .map(fault -> fault.manner().filter())
                .filter(Filter.Named.class::isInstance)
                .distinct()
                .toList();
    }

    /** How many faults of each kind the plan holds, if all of them take effect. */
    public Map<FaultKind, Integer> kinds() {
        Map<FaultKind, Integer> kinds = new EnumMap<>(FaultKind.class);
        for (Fault fault : faults) {
            boolean onServer = fault.target() instanceof Target.Processor processor
                    && processor.position() >= setup.lineup().processors();
            fault.verb()
                    .kind()
                    .map(kind -> onServer && kind == FaultKind.CRASH ? FaultKind.SERVER_CRASH : kind)
                    .ifPresent(kind -> kinds.merge(kind, 1, Integer::sum));
            if (fault.verb() == Verb.CRASH && fault.duration().isPresent()) {
                kinds.merge(FaultKind.RESTART, 1, Integer::sum);
            }
        }
        return kinds;
    }

    private static Links draw(Links.Drawn drawn, Fault fault, Network<?> network) {
        Topology topology = network.layout();
        int most = (int) Math.min(topology.linkCount(), MOST_RANDOM_LINKS);
        Text.inRange("the number of random links on " + topology, drawn.count(), 0, most);
        HeapRoom.require(drawn.count() * HEAP_BYTES_A_LINK, () -> Text.counted(drawn.count(), "random link"));
        // All faults but dead links share one draw, so that "heal random:2" undoes "cut random:2".
        var dice = new Dice(network.seed(), fault.verb() == Verb.DEAD ? "dead links" : "links");
        return Links.of(
                LongStream.of(dice.sample(drawn.count(), topology.linkCount()))
                        .mapToObj(topology::link)
                        .toList(),
                topology);
    }

    private static void requireProcessor(int position, Trigger trigger, Topology topology) {
        if (position != Faults.SOURCE) {
            topology.requirePosition(position);
        } else if (trigger instanceof Trigger.AtStart || trigger instanceof Trigger.AtTime) {
            throw new BadInputException("only a fault that a message or an output triggers has a source");
        }
    }
}
