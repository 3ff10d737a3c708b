package dev.hustings.problem;

import dev.hustings.topology.Channel;
import dev.hustings.topology.Components;
import dev.hustings.topology.Served;
import dev.hustings.topology.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Who takes part in a run, and where. Judges see this; processors never do. Immutable. */
public final class Lineup {
    private final Topology topology;
    private final long[] ids;
    private final BitSet initiators;
    private final List<Channel> deadLinks;
    private @Nullable Components components;

    /** Takes over {@code ids} and {@code initiators}, which can be large; the caller must not change them. */
    public Lineup(Topology topology, long[] ids, BitSet initiators, List<Channel> deadLinks) {
        this.topology = topology;
        this.ids = ids;
        this.initiators = initiators;
        this.deadLinks = List.copyOf(deadLinks);
    }

    public Topology topology() {
        return topology;
    }

    /** How many positions there are, servers included. A judge's lineup has no servers. */
    public int size() {
        return ids.length;
    }

    /** The positions below this are processors, and the rest are servers. */
    public int processors() {
        return topology instanceof Served served ? served.clients().size() : ids.length;
    }

    /** These processors with their servers, which get ids that no processor has. */
    public Lineup servedOn(Served layout, List<Channel> dead) {
        Set<Long> taken = ids().boxed().collect(Collectors.toSet());
        LongStream spare = LongStream.iterate(0, id -> id - 1).filter(id -> !taken.contains(id));
        return new Lineup(
                layout, LongStream.concat(ids(), spare).limit(layout.size()).toArray(), initiators, dead);
    }

    public long id(int position) {
        return ids[position];
    }

    /** The processors' ids in position order. */
    public LongStream ids() {
        return Arrays.stream(ids, 0, processors());
    }

    public boolean isInitiator(int position) {
        return initiators.get(position);
    }

    /** The positions that start by themselves, ascending. */
    public IntStream initiators() {
        return initiators.stream();
    }

    /** One direction of each link that is dead from the start. */
    public List<Channel> deadLinks() {
        return deadLinks;
    }

    /** The parts that the dead links leave. */
    public Components components() {
        // Threads may race to work it out, and all get equal immutable values.
        Components known = components;
        if (known == null) {
            known = new Components(topology, deadLinks);
            components = known;
        }
        return known;
    }

    /** "processor 3 (id 17)", or a server's name. */
    public String describe(int position) {
        if (position >= processors()) {
            return topology.display(position);
        }
        return "processor " + topology.display(position) + " (id " + ids[position] + ")";
    }
}
