package dev.hustings.topology;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;

/** Reads the one-line form of a topology. */
final class TopologySpec {
    private enum Family {
        RING("ring:SIZE", 1, 1),
        UNORIENTED_RING("unoriented-ring:SIZE", 1, 2),
        MESH("mesh:SIDE", 1, 1),
        CHORDAL("chordal:SIZE:CHORD,CHORD", 2, 2),
        COMPLETE("complete:SIZE", 1, 1);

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

    static Topology parse(String spec) {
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
        };
    }
}
