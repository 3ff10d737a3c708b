package dev.hustings.cluster.engine;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Merges the nodes' reports into one sequence in which no report comes before one that caused it. */
final class CausalMerge {
    private final List<Deque<Report>> queues;
    private final long[] taken;
    private final BiConsumer<Integer, Report> sink;

    CausalMerge(int nodes, BiConsumer<Integer, Report> sink) {
        this.queues = Stream.<Deque<Report>>generate(ArrayDeque::new)
                .limit(nodes + 1L)
                .toList();
        this.taken = new long[nodes + 1];
        this.sink = sink;
    }

    void add(int node, Report report) {
        queues.get(node).add(report);
    }

    /** Passes on every report whose causes have all come. */
    void drain() {
        for (boolean moved = true; moved; ) {
            moved = false;
            for (int node = 0; node < queues.size(); node++) {
                Deque<Report> queue = queues.get(node);
                while (!queue.isEmpty() && !waits(queue.element())) {
                    Report report = queue.remove();
                    taken[node] += report instanceof Report.Ordered ? 1 : 0;
                    sink.accept(node, report);
                    moved = true;
                }
            }
        }
    }

    private boolean waits(Report report) {
        return report instanceof Report.Seen seen
                && IntStream.range(0, taken.length)
                        .anyMatch(node -> seen.counts().get(node) > taken[node]);
    }
}
