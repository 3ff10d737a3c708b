package dev.hustings.topology;

import static java.util.Objects.requireNonNull;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Gathers the nodes and edges of a {@link StoredGraph}. Parallel edges make one link, and an edge from a node to itself
 * makes none. Positions follow the node ids if those are all whole numbers, and otherwise the order of first mention.
 * On a graph that is one cycle they go round it from the first node, as on any ring. Not thread-safe.
 */
public final class GraphBuilder {
    private static final Pattern WHOLE_NUMBER = Pattern.compile("-?\\d{1,18}");

    private final String title;
    private final Map<String, Integer> mentions = new LinkedHashMap<>();
    private final Map<String, String> labels = new HashMap<>();
    private long[] edges = new long[16];
    private int edgeCount;
    private SizeCheck sizeCheck = (nodes, edges) -> {};

    /** Is told each size that a graph grows to, and throws if that is too large. */
    public interface SizeCheck {
        void accept(int nodes, int edges);
    }

    GraphBuilder(String title) {
        this.title = title;
    }

    /** Holds the graph to a further limit on its size. */
    public GraphBuilder within(SizeCheck limit) {
        sizeCheck = limit;
        return this;
    }

    /** Adds a node, unless it is there already. */
    public GraphBuilder node(String id) {
        mention(id);
        return this;
    }

    /** Adds a node, or labels one that is there already. Labels need not be distinct. */
    public GraphBuilder node(String id, String label) {
        if (!label.isBlank()) {
            labels.put(id, label.strip());
        }
        return node(id);
    }

    /** Adds a link that works in both directions, and its ends if they are new. */
    public GraphBuilder link(String one, String other) {
        int first = mention(one);
        int second = mention(other);
        if (first != second) {
            Text.inRange("the number of edges", edgeCount + 1L, 0, StoredGraph.MAX_EDGES);
            sizeCheck.accept(mentions.size(), edgeCount + 1);
            if (edgeCount == edges.length) {
                edges = Arrays.copyOf(edges, 2 * edgeCount);
            }
            edges[edgeCount++] = Adjacency.edge(first, second);
        }
        return this;
    }

    public boolean isEmpty() {
        return mentions.isEmpty();
    }

    public StoredGraph build() {
        if (isEmpty()) {
            throw new BadInputException(title + " has no nodes; a topology needs at least one");
        }
        List<String> ids = new ArrayList<>(mentions.keySet());
        if (ids.stream().allMatch(WHOLE_NUMBER.asMatchPredicate())) {
            ids.sort(Comparator.comparingLong(Long::parseLong));
        }
        Adjacency adjacency = adjacency(ids);
        if (adjacency.isRing() && !adjacency.isComplete()) {
            ids = alongRing(adjacency).mapToObj(ids::get).toList();
            adjacency = adjacency(ids);
        }
        List<String> shown = ids.stream().map(id -> labels.getOrDefault(id, id)).toList();
        return StoredGraph.of(title, new NodeNames(ids, shown), adjacency);
    }

    /** The links, with the nodes at positions in this order. */
    private Adjacency adjacency(List<String> ids) {
        int[] positions = new int[ids.size()];
        for (int position = 0; position < positions.length; position++) {
            positions[requireNonNull(mentions.get(ids.get(position)))] = position;
        }
        long[] placed = Arrays.stream(edges, 0, edgeCount)
                .map(edge -> Adjacency.edge(positions[Adjacency.low(edge)], positions[Adjacency.high(edge)]))
                .toArray();
        return new Adjacency(ids.size(), placed);
    }

    private static IntStream alongRing(Adjacency ring) {
        return IntStream.iterate(0, position -> ring.neighbour(position, Ring.NEXT.index()))
                .limit(ring.size());
    }

    private int mention(String id) {
        Integer known = mentions.get(id);
        if (known != null) {
            return known;
        }
        if (id.isBlank()) {
            throw new BadInputException("a node's id is empty");
        }
        Text.inRange("the number of nodes", mentions.size() + 1L, 1, StoredGraph.MAX_NODES);
        sizeCheck.accept(mentions.size() + 1, edgeCount);
        mentions.put(id, mentions.size());
        return mentions.size() - 1;
    }
}
