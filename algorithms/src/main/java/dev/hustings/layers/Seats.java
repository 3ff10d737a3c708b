package dev.hustings.layers;

import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import java.util.Set;

/** Internal: a processor's place in a complete graph, by which it turns positions into ports and back. */
public record Seats(int me, int size) {
    /** Needs {@link dev.hustings.protocol.Grant#POSITION}. */
    public static Seats of(Self self) {
        return new Seats(self.position(), self.ports().size() + 1);
    }

    /** The port that leads to another position. */
    public Port port(int position) {
        return Port.of(Math.floorMod(position - me, size) - 1);
    }

    public int position(Port port) {
        return (me + port.index() + 1) % size;
    }

    public IntSet positions(Set<Port> ports) {
        return IntSet.of(ports.stream().mapToInt(this::position));
    }

    /** The fewest that are more than half. */
    public int majority() {
        return size / 2 + 1;
    }
}
