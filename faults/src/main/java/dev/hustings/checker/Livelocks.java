package dev.hustings.checker;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds a fair cycle on which the goal is never met. Fair means that no message, start or timer waits for ever, and that
 * chance does not always fall the same way: a lossy link lets something through in the end. For a wait-free problem the
 * schedule need not be fair.
 */
final class Livelocks {
    /** A step of a cycle: what is scheduled, and the state that it leads to. */
    record Hop(int option, int target) {}

    /** From {@code entry}, the hops lead back to it. */
    record Cycle(int entry, List<Hop> hops) {}

    private final StateGraph graph;
    private final boolean waitFree;
    private int[] component = new int[0];

    private Livelocks(StateGraph graph, boolean waitFree) {
        this.waitFree = waitFree;
        this.graph = graph;
    }

    static Optional<Cycle> find(StateGraph graph, boolean waitFree) {
        return new Livelocks(graph, waitFree).find();
    }

    private Optional<Cycle> find() {
        graph.meetsGoal.stream().forEach(state -> graph.edgesOf(state).forEach(graph.removed::set));
        do {
            component = graph.components();
        } while (removeEscapes());
        Map<Integer, List<Integer>> traps = new LinkedHashMap<>();
        for (int state = 0; state < graph.size(); state++) {
            if (remaining(state).findAny().isPresent()) {
                traps.computeIfAbsent(component[state], unused -> new ArrayList<>())
                        .add(state);
            }
        }
        return traps.values().stream()
                .filter(trap -> waitFree || isFair(trap))
                .findFirst()
                .map(this::cycleThrough);
    }

    /** Removes each option that chance can take out of its component, and returns whether that may split one. */
    private boolean removeEscapes() {
        boolean split = false;
        for (int state = 0; state < graph.size(); state++) {
            int home = component[state];
            for (int edge = graph.firstEdge[state]; edge < graph.firstEdge[state + 1]; edge++) {
                if (graph.removed.get(edge) || component[graph.targets[edge]] == home) {
                    continue;
                }
                for (int sibling = graph.firstEdge[state]; sibling < graph.firstEdge[state + 1]; sibling++) {
                    if (graph.options[sibling] == graph.options[edge]) {
                        graph.removed.set(sibling);
                        split |= component[graph.targets[sibling]] == home;
                    }
                }
            }
        }
        return split;
    }

    /** A trap is fair if every option that is open in all its states can be taken without leaving it. */
    private boolean isFair(List<Integer> trap) {
        Set<Integer> alwaysOpen = optionsOf(trap.get(0));
        trap.forEach(state -> alwaysOpen.retainAll(optionsOf(state)));
        trap.forEach(state -> remaining(state).forEach(edge -> alwaysOpen.remove(graph.options[edge])));
        return alwaysOpen.isEmpty();
    }

    /** A cycle on which each option that is open at its entry is taken, or ceases to be open, if fairness matters. */
    private Cycle cycleThrough(List<Integer> trap) {
        int entry = trap.get(0);
        List<Hop> hops = new ArrayList<>();
        Set<Integer> owed = waitFree ? new HashSet<>() : optionsOf(entry);
        int at = entry;
        while (hops.isEmpty() || !owed.isEmpty() || at != entry) {
            IntPredicate wanted = edge -> owed.isEmpty()
                    ? graph.targets[edge] == entry
                    : owed.contains(graph.options[edge])
                            || !optionsOf(graph.targets[edge]).containsAll(owed);
            for (int edge : pathTo(at, wanted)) {
                at = graph.targets[edge];
                hops.add(new Hop(graph.options[edge], at));
                owed.remove(graph.options[edge]);
                owed.retainAll(optionsOf(at));
            }
        }
        return new Cycle(entry, hops);
    }

    /** The edges of a shortest path that ends with a wanted edge. */
    private List<Integer> pathTo(int start, IntPredicate wanted) {
        record Way(int edge, @Nullable Way before) {}
        Set<Integer> seen = new HashSet<>(Set.of(start));
        Deque<Way> ways = new ArrayDeque<>();
        remaining(start).forEach(edge -> ways.add(new Way(edge, null)));
        while (!wanted.test(ways.element().edge())) {
            Way way = ways.remove();
            int reached = graph.targets[way.edge()];
            if (seen.add(reached)) {
                remaining(reached).forEach(edge -> ways.add(new Way(edge, way)));
            }
        }
        Deque<Integer> edges = new ArrayDeque<>();
        for (Way way = ways.element(); way != null; way = way.before()) {
            edges.addFirst(way.edge());
        }
        return List.copyOf(edges);
    }

    private IntStream remaining(int state) {
        return graph.edgesOf(state).filter(edge -> !graph.removed.get(edge));
    }

    private Set<Integer> optionsOf(int state) {
        return graph.edgesOf(state)
                .mapToObj(edge -> graph.options[edge])
                .collect(Collectors.toCollection(HashSet::new));
    }
}
