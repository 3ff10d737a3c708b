package dev.hustings.chordal;

import dev.hustings.problem.Lineup;
import dev.hustings.ring.RingBounds;
import dev.hustings.topology.Components;
import dev.hustings.topology.Shape;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Worst-case message counts, declarations included. As in the paper, a failed send is not a message. */
final class ChordalBounds {
    private ChordalBounds() {}

    /**
     * The most that {@link MansSantoro} sends in a component of m processors, of which k start before a message reaches
     * them. Levels stay within log k. For each level a processor gets one new status, forwards one request, and passes
     * one surrender or move; there are (m-1) + (k-1) attacks; and backtracking and termination cross each branch once.
     * Theorem 2.1 claims 3m log k + 4(m-1), which runs with one or two starters exceed.
     */
    static long component(long m, long k) {
        return k == 0 ? 0 : 3 * m * RingBounds.floorLog2(k) + 5 * (m - 1) - (k - 1);
    }

    static long mansSantoro(Lineup lineup) {
        return overComponents(lineup, lineup::isInitiator);
    }

    /** The cheap election and two laps; and with dead links a fallback, which any processor may start. */
    static long fastPath(Lineup lineup) {
        long n = lineup.size();
        long probes = Shape.COMPLETE.accepts(lineup.topology()) ? 6 * n : 2 * n * (RingBounds.floorLog2(n) + 1);
        return probes + 2 * n + (lineup.deadLinks().isEmpty() ? 0 : overComponents(lineup, position -> true));
    }

    private static long overComponents(Lineup lineup, IntPredicate mayStart) {
        Components components = lineup.components();
        int[] sizes = new int[components.count()];
        int[] starters = new int[components.count()];
        for (int position = 0; position < lineup.size(); position++) {
            sizes[components.of(position)]++;
            starters[components.of(position)] += mayStart.test(position) ? 1 : 0;
        }
        // The schedule decides how many of them do start, and the count peaks at the largest power of two.
        return IntStream.range(0, sizes.length)
                .mapToLong(part -> component(sizes[part], Integer.highestOneBit(starters[part])))
                .sum();
    }
}
