package dev.hustings.sweep;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.List;

/** Topologies of one kind, by their number of processors. */
@FunctionalInterface
public interface Family {
    Family RINGS = Topology::ring;
    Family COMPLETE = Topology::complete;

    /** A mesh is square, so its size is the nearest square. */
    Family MESHES = size -> Topology.mesh(side(size));

    /** Rings with one chord of length √n, which keeps every processor within about √n hops of every other. */
    Family DOUBLE_LOOPS = size -> size < 4 ? Topology.ring(size) : Topology.chordalRing(size, side(size));

    /** The member with this many processors, or as near to it as the family comes. */
    Topology of(int size);

    /** The whole number nearest to √size. */
    static int side(int size) {
        return (int) Math.round(Math.sqrt(size));
    }

    static Family usualFor(Shape shape) {
        return switch (shape) {
            case UNIDIRECTIONAL_RING, RING, ANY -> RINGS;
            case MESH -> MESHES;
            case CHORDAL_RING -> DOUBLE_LOOPS;
            case COMPLETE -> COMPLETE;
        };
    }

    /** Reads the name of a family, such as {@code ring}, or a topology with N for its size: {@code chordal:N:3,8}. */
    static Family parse(String typed) {
        String[] parts = typed.strip().split(":", 3);
        String kind = Names.find(
                "family of topologies",
                parts[0],
                List.of("ring", "unoriented-ring", "mesh", "chordal", "complete"),
                name -> name);
        if (parts.length > 1 && !parts[1].matches("(?i)n|size|side")) {
            throw new BadInputException("a sweep sets the size itself; write " + kind + " in place of "
                    + Text.quoted(typed) + ", or N for the size, as in chordal:N:3,8");
        }
        if (parts.length == 3) {
            return size -> Topology.parse(kind + ":" + size + ":" + parts[2]);
        }
        return switch (kind) {
            case "mesh" -> MESHES;
            case "chordal" -> DOUBLE_LOOPS;
            default -> size -> Topology.parse(kind + ":" + size);
        };
    }
}
