package dev.hustings.topology;

import java.util.Arrays;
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
        componentOf = new int[size];
        Arrays.fill(componentOf, -1);
        int[] queue = new int[size];
        int reached = 0;
        int found = 0;
        for (int root = 0; root < size; root++) {
            if (componentOf[root] >= 0) {
                continue;
            }
            int next = reached;
            componentOf[root] = found;
            queue[reached++] = root;
            // Stopping once everyone is reached keeps a complete graph linear in its size.
            while (next < reached && reached < size) {
                int position = queue[next++];
                for (int port = 0; port < topology.degree(position); port++) {
                    int neighbour = topology.neighbour(position, port);
                    if (componentOf[neighbour] < 0 && !severed.contains(new Channel(position, port))) {
                        componentOf[neighbour] = found;
                        queue[reached++] = neighbour;
                    }
                }
            }
            found++;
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
