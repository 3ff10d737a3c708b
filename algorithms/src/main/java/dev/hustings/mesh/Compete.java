package dev.hustings.mesh;

/**
 * A phase of M1's second stage (Yi, section 6.3.2.3). Each member of a segment first tests whether its row wraps around,
 * and then marks off a square, just outside that of the member below it (Figure 16). Squares that meet no rival's need
 * room, so ever fewer segments are left as they grow.
 *
 * @param distance the side of the head's square, which is the smallest
 */
record Compete(int phase, long distance) implements Rank {
    static Compete first(int t) {
        return new Compete(1, t + 1L);
    }

    @Override
    public int stage() {
        return 2;
    }

    /** The paper's c is 4/3 here. It must be less than √2 (Lemma 6.3.4). */
    @Override
    public Compete next() {
        return new Compete(phase + 1, distance + (distance + 2) / 3);
    }

    /**
     * How far every member tests for wrapping around: the side of the largest square. Figure 20 has each test its own
     * side, which lets a small square be drawn through the row of a larger one that wraps, against Lemma 6.3.2.
     */
    long reach(int t) {
        return distance + 2L * t;
    }

    /** The test is part of the track, and marks like the rest. Otherwise squares could nest without meeting. */
    @Override
    public Track track(int t, int member) {
        return new Track.Square(reach(t), distance + 2L * member);
    }
}
