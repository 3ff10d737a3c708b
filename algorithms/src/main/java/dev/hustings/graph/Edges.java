package dev.hustings.graph;

import dev.hustings.topology.Port;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The paper's SE: each working link is basic, a branch, or rejected. Finding the lightest basic link takes no search.
 *
 * @param byWeight the working links, lightest first
 * @param first where the lightest basic link stands among them
 * @param settled the links that are no longer basic
 */
record Edges(List<Edge> byWeight, int first, Ports settled, Ports branches) {
    record Edge(Port port, Weight weight) {}

    private static final Comparator<Edge> LIGHTEST_FIRST = (one, other) -> one.weight.compareTo(other.weight);

    /** From the weight of each port's link. All are basic, except those of infinite weight, which are left out. */
    static Edges of(List<Weight> weights) {
        var working = new Edge[weights.size()];
        int count = 0;
        for (int port = 0; port < working.length; port++) {
            Weight weight = weights.get(port);
            if (weight.isBelow(Weight.INFINITE)) {
                working[count++] = new Edge(Port.of(port), weight);
            }
        }
        Arrays.sort(working, 0, count, LIGHTEST_FIRST);
        return new Edges(
                List.of(count == working.length ? working : Arrays.copyOf(working, count)), 0, Ports.NONE, Ports.NONE);
    }

    @Nullable
    Edge lightestBasic() {
        return first < byWeight.size() ? byWeight.get(first) : null;
    }

    boolean isBranch(Port port) {
        return branches.contains(port);
    }

    Edges withBranch(Port port) {
        return settling(port, branches.plus(port));
    }

    /** A branch stays a branch. */
    Edges withRejected(Port port) {
        return settled.contains(port) ? this : settling(port, branches);
    }

    private Edges settling(Port port, Ports newBranches) {
        Ports more = settled.plus(port);
        int next = first;
        while (next < byWeight.size() && more.contains(byWeight.get(next).port())) {
            next++;
        }
        // A processor whose links are all settled has no further use for their weights.
        return next == byWeight.size()
                ? new Edges(List.of(), 0, more, newBranches)
                : new Edges(byWeight, next, more, newBranches);
    }
}
