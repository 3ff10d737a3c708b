package dev.hustings.report;

import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Circulant;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Served;
import dev.hustings.topology.Shape;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * A network as the page draws it.
 *
 * @param side of a grid
 * @param servers how many of the last nodes are servers
 * @param links each a pair of nodes
 * @param linksLeftOut how many links are too many to draw
 */
record Drawing(String layout, int side, int servers, List<Node> nodes, List<List<Integer>> links, long linksLeftOut) {
    private static final int MOST_LINKS = 6000;
    private static final int CHARACTERS_FOR_ALL_NAMES = 25_000;
    private static final int LONGEST_NAME = 200;

    /** The id is text, because a script's numbers cannot hold every long. A server or a band has none. */
    record Node(String name, String label, String id) {}

    /** Each processor, with the {@link #linksOf links that are drawn}. */
    static Drawing of(Lineup lineup) {
        Topology topology = lineup.topology();
        Topology named = topology instanceof Served served ? served.clients() : topology;
        int longest = Math.min(LONGEST_NAME, CHARACTERS_FOR_ALL_NAMES / lineup.size());
        List<Node> nodes = IntStream.range(0, lineup.size())
                .mapToObj(position -> new Node(
                        Embedded.cut(topology.name(position), longest),
                        named instanceof StoredGraph graph && position < graph.size()
                                ? Embedded.cut(graph.label(position), longest)
                                : "",
                        position < lineup.processors() ? Long.toString(lineup.id(position)) : ""))
                .toList();
        return of(topology, nodes, linksOf(lineup));
    }

    /** A small topology whose nodes stand for something else. */
    static Drawing of(Topology topology, List<Node> nodes) {
        return of(topology, nodes, allLinks(topology));
    }

    /** Every link; or, if there are too many to see, the dead ones. */
    static List<Channel> linksOf(Lineup lineup) {
        return lineup.topology().linkCount() <= MOST_LINKS
                ? allLinks(lineup.topology())
                : lineup.deadLinks().stream().limit(MOST_LINKS).toList();
    }

    private static Drawing of(Topology topology, List<Node> nodes, List<Channel> links) {
        return new Drawing(
                layoutOf(topology),
                topology instanceof Mesh mesh ? mesh.side() : 0,
                topology instanceof Served served ? served.servers().size() : 0,
                nodes,
                links.stream()
                        .map(link -> List.of(link.from(), topology.receiver(link)))
                        .toList(),
                topology.linkCount() - links.size());
    }

    private static List<Channel> allLinks(Topology topology) {
        return LongStream.range(0, topology.linkCount())
                .mapToObj(topology::link)
                .toList();
    }

    private static String layoutOf(Topology topology) {
        if (topology instanceof Mesh) {
            return "grid";
        } else if (topology instanceof Served) {
            return "served";
        } else if (Shape.RING.accepts(topology)) {
            return "ring";
        } else if (Shape.COMPLETE.accepts(topology) || topology.linkCount() > MOST_LINKS) {
            return "complete";
        }
        return topology instanceof Circulant ? "chords" : "force";
    }
}
