package dev.hustings.checker;

import dev.hustings.algorithm.Assumptions;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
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

    private static final int BLOCK = 4096;

    /** The edges that leave a run of states, found by one thread. */
    @SuppressWarnings("ArrayRecordComponent") // Blocks are never compared.
    private record Block(int[] degrees, int[] targets, int[] options, BitSet meetsGoal) {}

    StateGraph(Search search) {
        int size = search.states.size();
        IntStream firsts = IntStream.range(0, (size + BLOCK - 1) / BLOCK).map(block -> block * BLOCK);
        List<Block> blocks = (search.isShared() ? firsts.parallel() : firsts)
                .mapToObj(first -> explore(search, first, Math.min(size, first + BLOCK)))
                .toList();
        firstEdge = new int[size + 1];
        int state = 0;
        for (Block block : blocks) {
            for (int inBlock = 0; inBlock < block.degrees().length; inBlock++, state++) {
                firstEdge[state + 1] = firstEdge[state] + block.degrees()[inBlock];
                meetsGoal.set(state, block.meetsGoal().get(inBlock));
            }
        }
        targets = joined(blocks, Block::targets);
        options = joined(blocks, Block::options);
    }

    private static Block explore(Search search, int first, int end) {
        Model model = search.model;
        var expander = new Expander(model, search.reduces);
        StateSet.Adder known = search.states.new Adder();
        // An algorithm with a bound on its messages, and no heartbeats, may not go on for ever even after its goal.
        boolean mustEnd =
                model.setup.bound().isPresent() && model.setup.assumptions().timing() == Assumptions.Timing.NO_TIMERS;
        int[] degrees = new int[end - first];
        IntStream.Builder targets = IntStream.builder();
        IntStream.Builder options = IntStream.builder();
        var meetsGoal = new BitSet();
        int[] state = new int[model.width];
        for (int number = first; number < end; number++) {
            int inBlock = number - first;
            search.states.load(number, state);
            meetsGoal.set(inBlock, !mustEnd && model.meetsGoal(state));
            expander.expand(state, (option, successor) -> {
                int target = known.numberOf(successor);
                if (target < 0) {
                    throw new IllegalStateException(
                            "a state changed after it was stored; states and messages must be immutable");
                }
                targets.add(target);
                options.add(option);
                degrees[inBlock]++;
            });
        }
        return new Block(degrees, targets.build().toArray(), options.build().toArray(), meetsGoal);
    }

    private int[] joined(List<Block> blocks, Function<Block, int[]> part) {
        IntBuffer all = IntBuffer.allocate(firstEdge[size()]);
        blocks.forEach(block -> all.put(part.apply(block)));
        return all.array();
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
