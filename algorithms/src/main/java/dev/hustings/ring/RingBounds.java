package dev.hustings.ring;

/** Internal: worst-case message counts on a ring of n, without declarations. The papers give only their orders of growth. */
public final class RingBounds {
    private RingBounds() {}

    public static int floorLog2(long value) {
        return 63 - Long.numberOfLeadingZeros(value);
    }

    /**
     * The most laps of Peterson's algorithm and DG. Counted back from the last phase, the active processors grow at
     * least as fast as 1, 2, 3, 5, 8 (Yi, section 4.3.3), and each phase is one lap.
     */
    public static int fibonacciLaps(long size) {
        int laps = 0;
        long previous = 1;
        for (long active = 1; active <= size; laps++) {
            active += previous;
            previous = active - previous;
        }
        return laps;
    }

    /**
     * Hirschberg and Sinclair: those that probe with some reach have beaten everyone within half of it, so they are more
     * than that far apart. Each sends two probes out and back, until the winner's go right round.
     */
    static long hirschbergSinclair(long size) {
        long total = 2 * size;
        for (long reach = 1; reach < size; reach *= 2) {
            total += size / (reach / 2 + 1) * 4 * reach;
        }
        return total;
    }

    /** Franklin: the rounds that halve the active processors, and one in which the last hears itself. */
    static long franklin(long size) {
        return 2 * size * (floorLog2(size) + 1);
    }

    /** R1: the probes of stages 1 and 2, and two sweeps out and back for each processor that gets through stage 1. */
    static long r1(long size, long lower) {
        return probes(size, lower, 0) + candidates(size, segmentAfterDoubling(lower)) * 4 * size;
    }

    /**
     * R2: in each phase, those that have reached the lower bound probe one hop past both ends of their segments, and
     * back. By the argument of {@link #candidates}, those reaches add up to twice the ring at most.
     */
    static long r2(long size, long lower) {
        return probes(size, lower, 4 * size) + 4 * size * Math.max(0, size - lower);
    }

    private static long probes(long size, long lower, long extraInStageTwo) {
        long total = 0;
        long segment = 1;
        for (; segment < segmentAfterDoubling(lower); segment *= 2) {
            total += candidates(size, segment) * 4 * (2 * segment - 1);
        }
        for (; segment < lower; segment += (lower - segment + 1) / 2) {
            total += candidates(size, segment) * 2 * lower + extraInStageTwo;
        }
        return total;
    }

    private static long segmentAfterDoubling(long lower) {
        return Math.max(1, Long.highestOneBit(lower) / 2);
    }

    /**
     * How many processors can enter one phase with segments this long. None lies in another's segment, so the gaps on
     * both sides of each add up to more than its segment, and all gaps together are the ring counted twice.
     */
    private static long candidates(long size, long segment) {
        return Math.max(1, 2 * size / (segment + 1));
    }
}
