package dev.hustings.topology;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.Text;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Any graph, stored link by link. Its processors are the graph's nodes: users name them by node id, and see them with
 * their labels. {@link Topology#graph} builds one. Immutable.
 *
 * <p>A graph that is one cycle, or is complete, has its ports numbered like those of {@link Topology#ring} or
 * {@link Topology#complete}, so the algorithms for those shapes run on it.
 */
public sealed class StoredGraph implements Topology {
    /** The most nodes that a stored graph may have. */
    public static final int MAX_NODES = 5_000_000;
    /** The most edges that a stored graph may be given, parallel ones included. */
    public static final int MAX_EDGES = 10_000_000;

    private final String title;
    private final NodeNames names;
    private final Adjacency adjacency;

    private StoredGraph(String title, NodeNames names, Adjacency adjacency) {
        this.title = title;
        this.names = names;
        this.adjacency = adjacency;
    }

    static StoredGraph of(String title, NodeNames names, Adjacency adjacency) {
        return adjacency.isRing() || adjacency.isComplete()
                ? new Regular(title, names, adjacency)
                : new StoredGraph(title, names, adjacency);
    }

    /** Whether it is one cycle through all of its three or more nodes. */
    public boolean isRing() {
        return adjacency.isRing();
    }

    public boolean isComplete() {
        return adjacency.isComplete();
    }

    /** The node's id as it was given. {@link #name} is the same, unless the id cannot stand in a list of links. */
    public String nodeId(int position) {
        return names.id(position);
    }

    /** The node's label, or its id if it has none. */
    public String label(int position) {
        return names.label(position);
    }

    @Override
    public int size() {
        return adjacency.size();
    }

    @Override
    public long linkCount() {
        return adjacency.linkCount();
    }

    @Override
    public int degree(int position) {
        return adjacency.degree(position);
    }

    @Override
    public int maxDegree() {
        return adjacency.maxDegree();
    }

    @Override
    public int neighbour(int position, int port) {
        return adjacency.neighbour(position, port);
    }

    @Override
    public int arrivalPort(int position, int port) {
        return adjacency.arrivalPort(position, port);
    }

    @Override
    public Channel link(long index) {
        return adjacency.link((int) index);
    }

    @Override
    public Channel channel(int from, int to) {
        int port = adjacency.port(requirePosition(from), requirePosition(to));
        return port >= 0 ? new Channel(from, port) : Topology.super.channel(from, to);
    }

    /** The links by position, without the nodes' ids and labels. */
    @Override
    public String spec() {
        return LongStream.range(0, linkCount())
                .mapToObj(this::link)
                .map(link -> link.from() + "-" + receiver(link))
                .collect(joining(",", "graph:" + size() + ":", ""));
    }

    @Override
    public String name(int position) {
        return names.name(position);
    }

    @Override
    public String display(int position) {
        String label = Text.oneLine(label(position));
        return name(position) + (label.equals(name(position)) ? "" : " " + Text.quoted(label));
    }

    @Override
    public int position(String name) {
        return names.position(name, title);
    }

    @Override
    public String withNames(String typed) {
        return names.replaceIds(typed);
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof StoredGraph graph && adjacency.equals(graph.adjacency) && names.equals(graph.names);
    }

    @Override
    public final int hashCode() {
        return adjacency.hashCode();
    }

    @Override
    public String toString() {
        return title;
    }

    /** A ring or a complete graph. */
    private static final class Regular extends StoredGraph implements Circulant {
        Regular(String title, NodeNames names, Adjacency adjacency) {
            super(title, names, adjacency);
        }

        @Override
        public int offset(int port) {
            return isComplete() ? port + 1 : Topology.ring(size()).offset(port);
        }
    }
}
