package dev.hustings.topology;

import dev.hustings.input.Text;
import java.util.List;

/**
 * A ring. A ring of 2 has two links between its processors, and a ring of 1 has one link to itself.
 *
 * @param flips bit {@code i % 64} says that the processor at position i has its two ports swapped
 */
public record Ring(int size, long flips) implements Circulant {
    /** On an oriented ring, leads from position i to i - 1. */
    public static final Port PREVIOUS = Port.of(0);

    /** On an oriented ring, leads from position i to i + 1. The only port that a unidirectional ring sends on. */
    public static final Port NEXT = Port.of(1);

    static final long IRREGULAR_FLIPS = 0x6A09E667F3BCC932L;

    public Ring {
        Text.inRange("the size of a ring", size, 1, MAX_SIZE);
    }

    public boolean isOriented() {
        return flips == 0;
    }

    @Override
    public long linkCount() {
        return size;
    }

    @Override
    public int degree(int position) {
        return 2;
    }

    @Override
    public int maxDegree() {
        return 2;
    }

    @Override
    public int neighbour(int position, int port) {
        if (port == forwardPort(position)) {
            return position + 1 == size ? 0 : position + 1;
        }
        return position == 0 ? size - 1 : position - 1;
    }

    @Override
    public int arrivalPort(int position, int port) {
        if (isOriented()) {
            return port ^ 1;
        }
        int theirForward = forwardPort(neighbour(position, port));
        return port == forwardPort(position) ? theirForward ^ 1 : theirForward;
    }

    @Override
    public Channel link(long index) {
        return new Channel((int) index, forwardPort((int) index));
    }

    @Override
    public Channel channel(int from, int to) {
        Channel forward = link(requirePosition(from));
        return receiver(forward) == to ? forward : Circulant.super.channel(from, to);
    }

    @Override
    public int offset(int port) {
        return (port == NEXT.index() ? 1 : size - 1) % size;
    }

    @Override
    public List<Topology> smaller() {
        return Sizes.below(size, 1).<Topology>mapToObj(n -> new Ring(n, flips)).toList();
    }

    @Override
    public String spec() {
        if (isOriented()) {
            return "ring:" + size;
        }
        return "unoriented-ring:" + size + (flips == IRREGULAR_FLIPS ? "" : ":" + flips);
    }

    @Override
    public String toString() {
        return spec();
    }

    private int forwardPort(int position) {
        return (int) (~flips >>> position) & 1;
    }
}
