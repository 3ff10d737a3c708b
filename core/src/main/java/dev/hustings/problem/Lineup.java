package dev.hustings.problem;

import dev.hustings.topology.Channel;
import dev.hustings.topology.Components;
import dev.hustings.topology.Topology;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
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

    public int size() {
        return ids.length;
    }

    public long id(int position) {
        return ids[position];
    }

    /** The ids in position order. */
    public LongStream ids() {
        return Arrays.stream(ids);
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

    /** "processor 3 (id 17)". */
    public String describe(int position) {
        return "processor " + topology.display(position) + " (id " + ids[position] + ")";
    }
}
