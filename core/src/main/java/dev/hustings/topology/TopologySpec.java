package dev.hustings.topology;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.stream.IntStream;

/** Reads the one-line form of a topology. */
final class TopologySpec {
    private enum Family {
        RING("ring:SIZE", 1, 1),
        UNORIENTED_RING("unoriented-ring:SIZE", 1, 2),
        MESH("mesh:SIDE", 1, 1),
        CHORDAL("chordal:SIZE:CHORD,CHORD", 2, 2),
        COMPLETE("complete:SIZE", 1, 1),
        GRAPH("graph:SIZE:0-1,1-2", 2, 2);

        final String form;
        final int fewestParts;
        final int mostParts;

        Family(String form, int fewestParts, int mostParts) {
            this.form = form;
            this.fewestParts = fewestParts;
            this.mostParts = mostParts;
        }
    }

    private TopologySpec() {}

    static Topology parse(String spec, GraphBuilder.SizeCheck limit) {
        String[] parts = spec.split(":", -1);
        Family family = Names.find("topology", parts[0], Family.class);
        if (parts.length - 1 < family.fewestParts || parts.length - 1 > family.mostParts) {
            throw new BadInputException("the topology " + Text.quoted(spec) + " should have the form " + family.form);
        }
        int size = Text.count("the size in " + Text.quoted(spec), parts[1], 1);
        return switch (family) {
            case RING -> Topology.ring(size);
            case UNORIENTED_RING ->
                parts.length == 2
                        ? Topology.unorientedRing(size)
                        : new Ring(size, Text.wholeNumber("the pattern of flipped ports", parts[2]));
            case MESH -> Topology.mesh(size);
            case CHORDAL ->
                Topology.chordalRing(
                        size,
                        Text.items(parts[2]).stream()
                                .mapToInt(chord -> Text.count("a chord", chord, 1))
                                .toArray());
            case COMPLETE -> Topology.complete(size);
            case GRAPH -> graph(Topology.graph(spec.strip()).within(limit), size, parts[2]);
        };
    }

    private static Topology graph(GraphBuilder graph, int size, String links) {
        IntStream.range(0, Text.inRange("the size of a graph", size, 1, StoredGraph.MAX_NODES))
                .forEach(position -> graph.node(Integer.toString(position)));
        for (String link : Text.items(links)) {
            String[] ends = link.split("-", -1);
            if (ends.length != 2) {
                throw new BadInputException(Text.quoted(link) + " is not a link; a link looks like 3-4");
            }
            graph.link(end(ends[0], size), end(ends[1], size));
        }
        return graph.build();
    }

    private static String end(String typed, int size) {
        return Integer.toString(
                Text.inRange("the end of a link", Text.wholeNumber("the end of a link", typed), 0, size - 1));
    }
}
