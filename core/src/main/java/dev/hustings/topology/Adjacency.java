package dev.hustings.topology;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The links of a {@link StoredGraph}, in flat arrays. The numbering of links and ports depends only on the set of links.
 * Ports are in order of how far ahead the neighbour's position is, except on a ring, where they follow the cycle.
 */
final class Adjacency {
    private final long[] links;
    /** Where each position's ports begin in {@link #neighbours} and {@link #arrivalPorts}. */
    private final int[] firstPort;

    private final int[] neighbours;
    private final int[] arrivalPorts;
    private final int maxDegree;
    private final boolean ring;

    /** Takes over {@code edges}, which were made by {@link #edge} and may repeat. */
    Adjacency(int size, long[] edges) {
        links = distinct(edges);
        firstPort = new int[size + 1];
        for (long link : links) {
            firstPort[low(link) + 1]++;
            firstPort[high(link) + 1]++;
        }
        maxDegree = IntStream.of(firstPort).max().orElseThrow();
        Arrays.parallelPrefix(firstPort, Integer::sum);
        neighbours = new int[2 * links.length];
        int[] free = firstPort.clone();
        // The links are sorted, so each position gets the neighbours after it in order, and then those before it.
        for (long link : links) {
            neighbours[free[low(link)]++] = high(link);
        }
        for (long link : links) {
            neighbours[free[high(link)]++] = low(link);
        }
        ring = maxDegree == 2 && links.length == size && cycleLength() == size;
        if (ring && !isComplete()) {
            orient();
        }
        arrivalPorts = new int[neighbours.length];
        for (int position = 0; position < size; position++) {
            for (int port = 0; port < degree(position); port++) {
                arrivalPorts[firstPort[position] + port] = port(neighbour(position, port), position);
            }
        }
    }

    /** The edge between two different positions, the same from either end. */
    static long edge(int one, int other) {
        return (long) Math.min(one, other) << Integer.SIZE | Math.max(one, other);
    }

    static int low(long edge) {
        return (int) (edge >> Integer.SIZE);
    }

    static int high(long edge) {
        return (int) edge;
    }

    int size() {
        return firstPort.length - 1;
    }

    int linkCount() {
        return links.length;
    }

    boolean isRing() {
        return ring;
    }

    boolean isComplete() {
        return links.length == (long) size() * (size() - 1) / 2;
    }

    int degree(int position) {
        return firstPort[position + 1] - firstPort[position];
    }

    int maxDegree() {
        return maxDegree;
    }

    int neighbour(int position, int port) {
        return neighbours[firstPort[position] + port];
    }

    int arrivalPort(int position, int port) {
        return arrivalPorts[firstPort[position] + port];
    }

    Channel link(int index) {
        return new Channel(low(links[index]), port(low(links[index]), high(links[index])));
    }

    /** The port that leads from one position to another, or -1. */
    int port(int from, int to) {
        if (ring) {
            return neighbour(from, 0) == to ? 0 : neighbour(from, 1) == to ? 1 : -1;
        }
        int first = 0;
        int last = degree(from) - 1;
        while (first <= last) {
            int middle = (first + last) >>> 1;
            int order = Math.floorMod(neighbour(from, middle) - from, size()) - Math.floorMod(to - from, size());
            if (order == 0) {
                return middle;
            } else if (order < 0) {
                first = middle + 1;
            } else {
                last = middle - 1;
            }
        }
        return -1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Adjacency that && size() == that.size() && Arrays.equals(links, that.links);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(links);
    }

    private int cycleLength() {
        int length = 1;
        for (int previous = 0, here = neighbour(0, 0); here != 0; length++) {
            int next = onward(here, previous);
            previous = here;
            here = next;
        }
        return length;
    }

    private void orient() {
        int previous = neighbour(0, 1);
        for (int step = 0, here = 0; step < size(); step++) {
            int next = onward(here, previous);
            neighbours[firstPort[here] + Ring.PREVIOUS.index()] = previous;
            neighbours[firstPort[here] + Ring.NEXT.index()] = next;
            previous = here;
            here = next;
        }
    }

    private int onward(int here, int previous) {
        return neighbour(here, neighbour(here, 0) == previous ? 1 : 0);
    }

    private static long[] distinct(long[] edges) {
        Arrays.sort(edges);
        return IntStream.range(0, edges.length)
                .filter(at -> at == 0 || edges[at] != edges[at - 1])
                .mapToLong(at -> edges[at])
                .toArray();
    }
}
