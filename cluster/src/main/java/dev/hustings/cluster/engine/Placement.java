package dev.hustings.cluster.engine;

import dev.hustings.topology.ChordalRing;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Topology;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Gives each of a run's nodes an equal share of the processors, so that most links stay inside a node. Immutable. */
final class Placement {
    private final int size;
    private final int nodes;

    /** Each position's node; null if consecutive positions are neighbours already. */
    private final int @Nullable [] regions;

    /** Nodes are numbered from 1, as in a run's roster, where 0 is the conductor. */
    Placement(Topology topology, int nodes) {
        this.size = topology.size();
        this.nodes = nodes;
        if (topology instanceof Ring || topology instanceof Mesh || topology instanceof ChordalRing) {
            this.regions = null;
        } else {
            int[] grown = grow(topology);
            this.regions =
                    crossings(topology, position -> grown[position]) < crossings(topology, this::block) ? grown : null;
        }
    }

    int nodeOf(int position) {
        return regions == null ? block(position) : regions[position];
    }

    long countOn(int node) {
        return IntStream.range(0, size)
                .filter(position -> nodeOf(position) == node)
                .count();
    }

    /** How many links join different nodes. */
    static long crossings(Topology topology, IntUnaryOperator nodeOf) {
        return LongStream.range(0, topology.linkCount())
                .mapToObj(topology::link)
                .filter(link -> nodeOf.applyAsInt(link.from()) != nodeOf.applyAsInt(topology.receiver(link)))
                .count();
    }

    private int block(int rank) {
        return 1 + (int) ((long) rank * nodes / size);
    }

    /** Grows one region after another, breadth first, each from the edge of those before it. */
    private int[] grow(Topology topology) {
        int[] nodeOf = new int[size];
        Deque<Integer> frontier = new ArrayDeque<>();
        Deque<Integer> seeds = new ArrayDeque<>(IntStream.range(0, size).boxed().toList());
        for (int placed = 0; placed < size; ) {
            int position = frontier.isEmpty() ? seeds.remove() : frontier.remove();
            if (nodeOf[position] != 0) {
                continue;
            }
            nodeOf[position] = block(placed++);
            for (int port = 0; port < topology.degree(position); port++) {
                frontier.add(topology.neighbour(position, port));
            }
            while (block(placed) != nodeOf[position] && !frontier.isEmpty()) {
                seeds.addFirst(frontier.removeLast());
            }
        }
        return nodeOf;
    }
}
