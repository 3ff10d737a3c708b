package dev.hustings.topology;

import java.util.AbstractList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A processor's own name for one of its links. Ports are numbered from 0. */
public record Port(int index) implements Comparable<Port> {
    private static final Port[] COMMON =
            IntStream.range(0, 64).mapToObj(Port::new).toArray(Port[]::new);

    /** The port with this index, without allocating for the common ones. */
    public static Port of(int index) {
        return index >= 0 && index < COMMON.length ? COMMON[index] : new Port(index);
    }

    /** The ports of a processor with this many links, in order. */
    public static List<Port> all(int degree) {
        return new AbstractList<>() {
            @Override
            public Port get(int index) {
                return of(Objects.checkIndex(index, degree));
            }

            @Override
            public int size() {
                return degree;
            }
        };
    }

    /** On a ring or a mesh, the port on the other side, through which a message travels onward. */
    public Port opposite() {
        return of(index ^ 1);
    }

    @Override
    public int compareTo(Port other) {
        return Integer.compare(index, other.index);
    }

    @Override
    public String toString() {
        return "port " + index;
    }
}
