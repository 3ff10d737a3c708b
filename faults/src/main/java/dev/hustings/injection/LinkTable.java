package dev.hustings.injection;

import static java.util.Objects.requireNonNull;

import dev.hustings.faults.Links;
import dev.hustings.faults.Target;
import dev.hustings.faults.Verb;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The state of every link. It stores only what faults have named, so its size does not depend on the network's.
 * Immutable.
 */
public final class LinkTable {
    private final Topology topology;
    private final boolean detects;

    /** The channels that a fault has named one by one, with all faults so far applied. */
    private final ChannelMap named;

    /** The faults on all links or across a partition, in order. They give the state of every other channel. */
    private final List<Action> sweeping;

    private final boolean allHealthy;

    private LinkTable(Topology topology, boolean detects, ChannelMap named, List<Action> sweeping) {
        this.topology = topology;
        this.detects = detects;
        this.named = named;
        this.sweeping = sweeping;
        this.allHealthy = named.isEmpty() && sweeping.isEmpty();
    }

    /** {@code detects} is whether a severed link reports failed sends unless its fault says otherwise. */
    public static LinkTable healthy(Topology topology, boolean detects) {
        return new LinkTable(topology, detects, ChannelMap.empty(topology.size()), List.of());
    }

    public LinkState stateOf(int from, int port) {
        LinkState state = named.get(from, port);
        return state != null ? state : swept(from, port);
    }

    private LinkState swept(int from, int port) {
        LinkState state = LinkState.HEALTHY;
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
        // Channels that were alike stay alike, and share one state.
        var successors = new IdentityHashMap<LinkState, LinkState>(2);
        UnaryOperator<LinkState> act = state -> successors.computeIfAbsent(state, old -> old.after(action, detects));
        Target target = action.fault().target();
        if (target instanceof Links.Listed listed) {
            ChannelMap states = named.changing(
                    keysOf(listed),
                    (from, port, state) ->
                            worthKeeping(act.apply(state != null ? state : swept(from, port)), sweeping));
            return new LinkTable(topology, detects, states, sweeping);
        }
        List<Action> wide = sweepingAfter(action);
        ChannelMap states = named.changingAll((from, port, state) -> worthKeeping(
                spans(target, from, topology.neighbour(from, port))
                        ? act.apply(requireNonNull(state))
                        : requireNonNull(state),
                wide));
        return new LinkTable(topology, detects, states, wide);
    }

    private List<Action> sweepingAfter(Action action) {
        Target target = action.fault().target();
        List<Action> wide = new ArrayList<>(sweeping);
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
        return wide;
    }

    private static @Nullable LinkState worthKeeping(LinkState state, List<Action> sweeping) {
        return sweeping.isEmpty() && state.isHealthy() ? null : state;
    }

    private long[] keysOf(Links.Listed listed) {
        LongStream.Builder keys = LongStream.builder();
        listed.forEachChannel(topology, channel -> keys.add(ChannelMap.key(channel.from(), channel.port())));
        return keys.build().toArray();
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
        if (!verb.actsOnSuspicions() && verb != Verb.HEAL) {
            return IntStream.empty();
        }
        if (action.fault().target() instanceof Links.Listed listed) {
            return listed.channels(topology).stream()
                    .filter(channel -> stateOf(channel).suspected()
                            != before.stateOf(channel).suspected())
                    .mapToInt(Channel::from)
                    .sorted()
                    .distinct();
        }
        // Unless a suspicion sweeps the network, only those who were named can have one to lose.
        boolean anyone = verb == Verb.SUSPECT || before.hasSweepingSuspicion();
        return (anyone ? IntStream.range(0, topology.size()) : before.named.suspecters())
                .filter(position -> !suspectsOf(position).equals(before.suspectsOf(position)));
    }

    private boolean hasSweepingSuspicion() {
        return sweeping.stream().anyMatch(action -> action.fault().verb() == Verb.SUSPECT);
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
