package dev.hustings.topology;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Processors at positions 0 to {@code size() - 1}, joined by links. Two links may join the same pair, so a link is
 * named by a port and not by its ends. Implementations are immutable.
 */
public interface Topology {
    /** The most processors that a topology may have. */
    int MAX_SIZE = 500_000_000;

    /** A ring in which {@link Ring#NEXT} of position i leads to i + 1. */
    static Ring ring(int size) {
        return new Ring(size, 0);
    }

    /** A ring whose processors do not agree on which way is which. */
    static Ring unorientedRing(int size) {
        return new Ring(size, Ring.IRREGULAR_FLIPS);
    }

    /** A square mesh that wraps around, numbered row by row. */
    static Mesh mesh(int side) {
        return new Mesh(side);
    }

    /** A ring in which each position i is also linked to i + c for each chord c. */
    static ChordalRing chordalRing(int size, int... chords) {
        return ChordalRing.withChords(size, chords);
    }

    /** A link between every two processors. */
    static ChordalRing complete(int size) {
        return ChordalRing.complete(size);
    }

    /** Starts to build any graph, link by link. Outcomes and messages call it by this title. */
    static GraphBuilder graph(String title) {
        return new GraphBuilder(title);
    }

    /**
     * Reads {@code ring:8}, {@code unoriented-ring:8}, {@code mesh:4}, {@code chordal:16:3,8}, {@code complete:5} or
     * {@code graph:4:0-1,1-2,1-3}.
     */
    static Topology parse(String spec) {
        return parse(spec, (nodes, edges) -> {});
    }

    /** The same, with a further limit on a graph that is given link by link. */
    static Topology parse(String spec, GraphBuilder.SizeCheck limit) {
        return TopologySpec.parse(spec, limit);
    }

    int size();

    long linkCount();

    /** How many ports the processor at this position has. */
    int degree(int position);

    /** The largest degree of any processor. */
    int maxDegree();

    /** The position that this port leads to. */
    int neighbour(int position, int port);

    /** The neighbour's port on which a message sent from this port arrives. */
    int arrivalPort(int position, int port);

    /** The forward direction of link number {@code index}, from 0 to {@code linkCount() - 1}. */
    Channel link(long index);

    /** The text from which {@link #parse} builds the same topology. */
    String spec();

    /** Smaller topologies of the same family, smallest first, on which a failure may be easier to read. */
    default List<Topology> smaller() {
        return List.of();
    }

    /** What users call the processor at this position. */
    default String name(int position) {
        return Integer.toString(position);
    }

    /** The {@link #name}, followed by the processor's label if it has one. For people to read, not to type. */
    default String display(int position) {
        return name(position);
    }

    /** A list of processors or links, with each node id that holds a space or another separator turned into its name. */
    default String withNames(String typed) {
        return typed;
    }

    /** The position of the processor that users call {@code name}. */
    default int position(String name) {
        return requirePosition(Text.wholeNumber("a position", name));
    }

    /** Returns {@code position}, or refuses it if no processor is there. */
    default int requirePosition(long position) {
        if (position < 0 || position >= size()) {
            throw new BadInputException(
                    this + " has no position " + position + "; its positions run from 0 to " + (size() - 1));
        }
        return (int) position;
    }

    /** The channel from one position to another. Where two links join them, {@code from} is the link's first end. */
    default Channel channel(int from, int to) {
        requirePosition(from);
        requirePosition(to);
        for (int port = degree(from) - 1; port >= 0; port--) {
            if (neighbour(from, port) == to) {
                return new Channel(from, port);
            }
        }
        List<Integer> neighbours = IntStream.range(0, degree(from))
                .mapToObj(port -> neighbour(from, port))
                .distinct()
                .toList();
        throw new BadInputException(this + " has no link " + name(from) + "-" + name(to) + "; " + name(from)
                + " is linked to " + (neighbours.isEmpty() ? "nobody" : Text.some(neighbours, this::name)));
    }

    /** The position that the channel leads to. */
    default int receiver(Channel channel) {
        return neighbour(channel.from(), channel.port());
    }

    /** The other direction of the same link. */
    default Channel reverse(Channel channel) {
        return new Channel(receiver(channel), arrivalPort(channel.from(), channel.port()));
    }

    /** The channel's link as users type it: {@code 3-4}. */
    default String linkName(Channel channel) {
        return name(channel.from()) + "-" + name(receiver(channel));
    }
}
