package dev.hustings.graph;

import dev.hustings.topology.Port;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.pcollections.ConsPStack;
import org.pcollections.PSortedSet;
import org.pcollections.PStack;
import org.pcollections.TreePSet;

/**
 * The paper's SE: each working link is basic, a branch, or rejected. Finding the lightest basic link takes no search.
 *
 * @param basic lightest first; the first one is always basic, and the others are unless they are struck
 * @param struck links that stopped being basic before they came to the front
 */
record Edges(PStack<Edge> basic, PSortedSet<Port> struck, PSortedSet<Port> branches) {
    record Edge(Port port, Weight weight) {}

    /** All basic, except those of infinite weight, which are left out. */
    static Edges of(Map<Port, Weight> weights) {
        List<Edge> heaviestFirst = weights.entrySet().stream()
                .filter(link -> link.getValue().isBelow(Weight.INFINITE))
                .map(link -> new Edge(link.getKey(), link.getValue()))
                .sorted(Comparator.comparing(Edge::weight).reversed())
                .toList();
        // ConsPStack.from recurses, and would overflow the stack at a hub.
        PStack<Edge> basic = ConsPStack.empty();
        for (Edge edge : heaviestFirst) {
            basic = basic.plus(edge);
        }
        return new Edges(basic, TreePSet.empty(), TreePSet.empty());
    }

    @Nullable
    Edge lightestBasic() {
        return basic.isEmpty() ? null : basic.get(0);
    }

    boolean isBranch(Port port) {
        return branches.contains(port);
    }

    Edges withBranch(Port port) {
        return withoutBasic(port, branches.plus(port));
    }

    /** A branch stays a branch. */
    Edges withRejected(Port port) {
        return isBranch(port) ? this : withoutBasic(port, branches);
    }

    private Edges withoutBasic(Port port, PSortedSet<Port> newBranches) {
        PStack<Edge> rest = basic;
        PSortedSet<Port> behind = struck.plus(port);
        while (!rest.isEmpty() && behind.contains(rest.get(0).port())) {
            behind = behind.minus(rest.get(0).port());
            rest = rest.subList(1);
        }
        return new Edges(rest, behind, newBranches);
    }
}
