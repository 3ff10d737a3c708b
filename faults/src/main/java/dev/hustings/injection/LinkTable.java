package dev.hustings.injection;

import dev.hustings.faults.Links;
import dev.hustings.faults.Target;
import dev.hustings.faults.Verb;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of every link. It stores only what faults have named, so its size does not depend on the network's.
 * Immutable.
 */
public final class LinkTable {
    private final Topology topology;
    private final boolean detects;

    /** The channels that a fault has named one by one, with all faults so far applied. */
    private final Map<Channel, LinkState> named;

    /** Marks those channels, so that most look-ups end at a bit. Past the fourth, ports share their bits. */
    private final BitSet marked = new BitSet();

    /** The faults on all links or across a partition, in order. They give the state of every other channel. */
    private final List<Action> sweeping;

    private final boolean allHealthy;

    private LinkTable(Topology topology, boolean detects, Map<Channel, LinkState> named, List<Action> sweeping) {
        this.topology = topology;
        this.detects = detects;
        this.named = named;
        this.sweeping = sweeping;
        this.allHealthy = named.isEmpty() && sweeping.isEmpty();
        named.keySet().forEach(channel -> marked.set(bitOf(channel.from(), channel.port())));
    }

    /** {@code detects} is whether a severed link reports failed sends unless its fault says otherwise. */
    public static LinkTable healthy(Topology topology, boolean detects) {
        return new LinkTable(topology, detects, Map.of(), List.of());
    }

    public LinkState stateOf(int from, int port) {
        LinkState state = marked.get(bitOf(from, port)) ? named.get(new Channel(from, port)) : null;
        if (state != null) {
            return state;
        }
        state = LinkState.HEALTHY;
        for (int i = 0; i < sweeping.size(); i++) {
            if (spans(sweeping.get(i).fault().target(), from, topology.neighbour(from, port))) {
                state = state.after(sweeping.get(i), detects);
            }
        }
        return state;
    }

    public boolean isHealthy(int from, int port) {
        return allHealthy || stateOf(from, port).isHealthy();
    }

    Topology topology() {
        return topology;
    }

    public LinkState stateOf(Channel channel) {
        return stateOf(channel.from(), channel.port());
    }

    public LinkTable after(Action action) {
        Map<Channel, LinkState> states = new HashMap<>(named);
        Target target = action.fault().target();
        List<Action> wide = new ArrayList<>(sweeping);
        if (target instanceof Links.Listed listed) {
            listed.channels(topology)
                    .forEach(channel -> states.put(channel, stateOf(channel).after(action, detects)));
        } else {
            states.replaceAll((channel, state) ->
                    spans(target, channel.from(), topology.receiver(channel)) ? state.after(action, detects) : state);
            if (action.lifts()) {
                wide.remove(new Action(action.fault(), false));
            } else {
                wide.removeIf(earlier -> (target instanceof Links.All
                                || target.equals(earlier.fault().target()))
                        && LinkState.supersedes(action.fault(), earlier.fault()));
                wide.add(action);
            }
            // A heal or a release matters only after a fault that it can end.
            while (!wide.isEmpty() && wide.get(0).fault().verb().kind().isEmpty()) {
                wide.remove(0);
            }
        }
        if (wide.isEmpty()) {
            states.values().removeIf(LinkState::isHealthy);
        }
        return new LinkTable(topology, detects, states, wide);
    }

    /** The ports behind which this processor is made to suspect a crash. */
    public Set<Port> suspectsOf(int position) {
        return Port.all(topology.degree(position)).stream()
                .filter(port -> stateOf(position, port.index()).suspected())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    /** The positions whose suspects are not the same as in the table before the action, ascending. */
    public IntStream changedMinds(LinkTable before, Action action) {
        Verb verb = action.fault().verb();
        if (!verb.actsOnSuspicions() && !(verb == Verb.HEAL && before.hasSuspicions())) {
            return IntStream.empty();
        }
        IntStream candidates = action.fault().target() instanceof Links.Listed listed
                ? listed.channels(topology).stream()
                        .mapToInt(Channel::from)
                        .sorted()
                        .distinct()
                : IntStream.range(0, topology.size());
        return candidates.filter(position -> !suspectsOf(position).equals(before.suspectsOf(position)));
    }

    private static int bitOf(int from, int port) {
        return 4 * from + (port & 3);
    }

    private boolean hasSuspicions() {
        return named.values().stream().anyMatch(LinkState::suspected)
                || sweeping.stream().anyMatch(action -> action.fault().verb() == Verb.SUSPECT);
    }

    /** Whether a target that is not a list of links takes in the links between these two processors. */
    static boolean spans(Target target, int from, int to) {
        return !(target instanceof Links.Across across) || across.separates(from, to);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof LinkTable table && named.equals(table.named) && sweeping.equals(table.sweeping);
    }

    @Override
    public int hashCode() {
        return 31 * named.hashCode() + sweeping.hashCode();
    }
}
