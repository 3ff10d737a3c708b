package dev.hustings.graph;

import dev.hustings.topology.Port;
import java.util.Collections;
import java.util.Iterator;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import org.pcollections.PSortedSet;
import org.pcollections.TreePSet;

/**
 * A set of ports, in ascending order. Most processors have few, so their sets are shared constants and a step allocates
 * none; at a hub a change takes O(log n).
 *
 * @param low a bit for each of the first 64 ports
 * @param high the others
 */
record Ports(long low, PSortedSet<Port> high) implements Iterable<Port> {
    private static final PSortedSet<Port> NO_MORE = TreePSet.empty();
    private static final Ports[] COMMON =
            IntStream.range(0, 256).mapToObj(low -> new Ports(low, NO_MORE)).toArray(Ports[]::new);

    static final Ports NONE = COMMON[0];

    private static Ports of(long low, PSortedSet<Port> high) {
        return low >= 0 && low < COMMON.length && high.isEmpty() ? COMMON[(int) low] : new Ports(low, high);
    }

    boolean contains(Port port) {
        return port.index() < Long.SIZE ? (low & bit(port)) != 0 : high.contains(port);
    }

    int size() {
        return Long.bitCount(low) + high.size();
    }

    boolean isEmpty() {
        return size() == 0;
    }

    Ports plus(Port port) {
        return port.index() < Long.SIZE ? of(low | bit(port), high) : of(low, high.plus(port));
    }

    Ports minus(Port port) {
        return port.index() < Long.SIZE ? of(low & ~bit(port), high) : of(low, high.minus(port));
    }

    @Override
    public Iterator<Port> iterator() {
        Iterator<Port> others = high.isEmpty() ? Collections.emptyIterator() : high.iterator();
        return new Iterator<>() {
            private long left = low;

            @Override
            public boolean hasNext() {
                return left != 0 || others.hasNext();
            }

            @Override
            public Port next() {
                if (left == 0) {
                    return others.next();
                }
                Port lowest = Port.of(Long.numberOfTrailingZeros(left));
                left &= left - 1;
                return lowest;
            }
        };
    }

    @Override
    public String toString() {
        var text = new StringJoiner(", ", "{", "}");
        for (Port port : this) {
            text.add(Integer.toString(port.index()));
        }
        return text.toString();
    }

    private static long bit(Port port) {
        return 1L << port.index();
    }
}
