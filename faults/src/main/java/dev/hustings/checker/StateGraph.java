package dev.hustings.checker;

import dev.hustings.algorithm.Assumptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * The steps between the states of a complete search, for finding cycles. Edges can be removed, and the strongly
 * connected components are those of what remains.
 */
final class StateGraph {
    /** The edges of state s have the indexes from {@code firstEdge[s]} up to {@code firstEdge[s + 1]}. */
    final int[] firstEdge;

    final int[] targets;
    final int[] options;
    final BitSet removed = new BitSet();
    final BitSet meetsGoal = new BitSet();

    StateGraph(Search search) {
        Model model = search.model;
        var expander = new Expander(model, search.reduces);
        StateSet.Adder adder = search.states.new Adder();
        IntStream.Builder allTargets = IntStream.builder();
        IntStream.Builder allOptions = IntStream.builder();
        // An algorithm with a bound on its messages, and no heartbeats, may not go on for ever even after its goal.
        boolean mustEnd =
                model.setup.bound().isPresent() && model.setup.assumptions().timing() == Assumptions.Timing.NO_TIMERS;
        int size = search.states.size();
        int[] state = new int[model.width];
        firstEdge = new int[size + 1];
        for (int number = 0; number < size; number++) {
            int after = number + 1;
            firstEdge[after] = firstEdge[number];
            search.states.load(number, state);
            meetsGoal.set(number, !mustEnd && model.meetsGoal(state));
            expander.expand(state, (option, successor) -> {
                int known = adder.add(successor, StateSet.NO_PARENT);
                if (known >= 0) {
                    throw new IllegalStateException(
                            "a state changed after it was stored; states and messages must be immutable");
                }
                allTargets.add(~known);
                allOptions.add(option);
                firstEdge[after]++;
            });
        }
        targets = allTargets.build().toArray();
        options = allOptions.build().toArray();
    }

    int size() {
        return firstEdge.length - 1;
    }

    IntStream edgesOf(int state) {
        return IntStream.range(firstEdge[state], firstEdge[state + 1]);
    }

    boolean hasCycle() {
        int[] component = components();
        return IntStream.range(0, size())
                .anyMatch(state -> edgesOf(state).anyMatch(edge -> component[targets[edge]] == component[state]));
    }

    /** Each state's component, by Tarjan's algorithm with an explicit stack, since paths can be millions long. */
    int[] components() {
        int size = size();
        int[] component = new int[size];
        int[] order = new int[size];
        int[] low = new int[size];
        int[] nextEdge = Arrays.copyOf(firstEdge, size);
        int[] path = new int[size];
        int[] open = new int[size];
        Arrays.fill(component, -1);
        int visited = 0;
        int opened = 0;
        for (int root = 0; root < size; root++) {
            int depth = order[root] == 0 ? 1 : 0;
            path[0] = root;
            while (depth > 0) {
                int state = path[depth - 1];
                if (order[state] == 0) {
                    order[state] = ++visited;
                    low[state] = visited;
                    open[opened++] = state;
                }
                if (nextEdge[state] < firstEdge[state + 1]) {
                    int edge = nextEdge[state]++;
                    int target = targets[edge];
                    if (!removed.get(edge) && order[target] == 0) {
                        path[depth++] = target;
                    } else if (!removed.get(edge) && component[target] < 0) {
                        low[state] = Math.min(low[state], order[target]);
                    }
                    continue;
                }
                while (low[state] == order[state] && component[state] < 0) {
                    component[open[--opened]] = state;
                }
                if (--depth > 0) {
                    low[path[depth - 1]] = Math.min(low[path[depth - 1]], low[state]);
                }
            }
        }
        return component;
    }
}
