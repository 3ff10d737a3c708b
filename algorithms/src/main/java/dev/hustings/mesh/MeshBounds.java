package dev.hustings.mesh;

import dev.hustings.ring.RingBounds;

/** Worst-case message counts on a mesh, declarations included. The thesis gives only their orders of growth. */
final class MeshBounds {
    /** Those of one rank: its segment's tracks twice to the right and once each other way, and one MoveOn. */
    private static final int CLAIMS_PER_PROCESSOR = 6;

    /** A mark sends one Challenge, one Yield and one Advance at most. */
    private static final int NOTICES_PER_MARK = 3;

    private MeshBounds() {}

    /**
     * M1. DG sends one token over each link in each phase, and leaves a column one head in (t + 1)², or one in all. A
     * head that meets a rival goes on only if another drops out; the rest have drawn squares that neither touch nor
     * nest, or a cross that nobody else finished.
     */
    static long m1(int side, int t) {
        long size = (long) side * side;
        long heads = side * Math.max(1, side / ((t + 1L) * (t + 1L)));
        long total = size * M1.wakePorts(t).size()
                + size * Math.min(BuildSeg.phases(t), RingBounds.fibonacciLaps(side))
                + heads * 2 * t;

        Compete squares = Compete.first(t);
        for (; squares.reach(t) < side; squares = squares.next()) {
            total += phase(size, t, heads, squares.track(t, t).length());
            long unopposed = size / ((squares.distance() + 1) * (squares.distance() + 1));
            heads = (heads + Math.min(heads, unopposed)) / 2;
        }
        // From here on each track ends after one lap of its row, and a head stays in the stage only on a Yield.
        for (long staying = heads; staying > 0; staying /= 2) {
            total += phase(size, t, staying, side);
        }
        for (var crosses = PostWrapAround.first(side); !crosses.isPastTheLast(); crosses = crosses.next()) {
            total += phase(size, t, heads, crosses.track(t, t).length());
            heads = (heads + 1) / 2;
        }
        return total + flood(size, 1);
    }

    /** M2. Each ring may finish DG and R1, each row votes once, and each column gathers once and announces. */
    static long m2(int side) {
        long size = (long) side * side;
        long waking = 2 * size;
        long sizeDiscovery = 2 * size * RingBounds.fibonacciLaps(side) + flood(size, 2L * side);
        long votesAndGathers = 5L * side * (side - 1);
        return waking + sizeDiscovery + 2L * side * knownSizeR1(side) + votesAndGathers + flood(size, side);
    }

    /**
     * No candidate of a phase lies in another's arms, so at most 2·size / (span + 1) enter it. Each probes past both its
     * arms, and is echoed.
     */
    private static long knownSizeR1(int ringSize) {
        long total = 0;
        for (int span = 1; span < ringSize; span += KnownSizeR1.step(span, ringSize)) {
            total += 2L * ringSize / (span + 1) * 2 * (span - 1 + 2L * KnownSizeR1.step(span, ringSize));
        }
        return total;
    }

    /**
     * One rank of M1. A processor bears one mark in it, which caps the cost however many heads there are. Each of a
     * head's t + 1 tracks, and its MoveOn, can end in one more Challenge.
     */
    private static long phase(long size, int t, long heads, long longestTrack) {
        long claims = Math.min(heads * (t + (t + 1L) * longestTrack), CLAIMS_PER_PROCESSOR * size);
        long marks = Math.min(heads + claims, size);
        return claims + NOTICES_PER_MARK * marks + heads * (t + 2L);
    }

    /** Each source sends on four ports, and everyone else on three. */
    private static long flood(long size, long sources) {
        return 3 * size + sources;
    }
}
