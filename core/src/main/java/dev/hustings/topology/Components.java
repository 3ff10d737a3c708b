package dev.hustings.topology;

import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;

/** The parts that a topology falls into when some of its links are dead. Immutable. */
public final class Components {
    private final int[] componentOf;
    private final int count;

    /** {@code dead} holds one direction of each dead link. */
    public Components(Topology topology, Collection<Channel> dead) {
        Set<Channel> severed = new HashSet<>(dead);
        dead.forEach(channel -> severed.add(topology.reverse(channel)));
        int size = topology.size();
        boolean complete = Shape.COMPLETE.accepts(topology);
        var unreached = new BitSet(size);
        unreached.set(0, size);
        componentOf = new int[size];
        int[] queue = new int[size];
        int reached = 0;
        int found = 0;
        for (int root = 0; root >= 0; root = unreached.nextSetBit(root), found++) {
            unreached.clear(root);
            queue[reached++] = root;
            for (int next = reached - 1; next < reached; next++) {
                int position = queue[next];
                componentOf[position] = found;
                // On a complete graph, trying only the ports to those not yet reached keeps this linear in its size.
                int[] ports = complete
                        ? unreached.stream()
                                .map(other -> topology.channel(position, other).port())
                                .toArray()
                        : null;
                for (int i = 0; i < (ports == null ? topology.degree(position) : ports.length); i++) {
                    int port = ports == null ? i : ports[i];
                    int neighbour = topology.neighbour(position, port);
                    if (unreached.get(neighbour) && !severed.contains(new Channel(position, port))) {
                        unreached.clear(neighbour);
                        queue[reached++] = neighbour;
                    }
                }
            }
        }
        count = found;
    }

    public int count() {
        return count;
    }

    /** The number, from 0, of the component that holds this position. */
    public int of(int position) {
        return componentOf[position];
    }
}
