package dev.hustings.mesh;

import dev.hustings.ring.RingBounds;

/**
 * A phase of M1's third stage (Yi, section 6.3.2.4). Each member of a segment marks off a cross: its own row, and a
 * column that no other member takes (Figure 18). Any two crosses meet, so each phase halves the segments.
 *
 * @param side the side of the mesh, as measured by the test that wrapped around
 */
record PostWrapAround(int phase, int side) implements Rank {
    static PostWrapAround first(int side) {
        return new PostWrapAround(1, side);
    }

    @Override
    public int stage() {
        return 3;
    }

    @Override
    public PostWrapAround next() {
        return new PostWrapAround(phase + 1, side);
    }

    /**
     * Whether a segment that has come this far must be the only one. The paper stops after a constant number of phases,
     * but every column can make a segment that wraps around at once. Enough phases to halve n to 1 are safe whatever
     * the faults.
     */
    boolean isPastTheLast() {
        return phase > RingBounds.floorLog2((long) side * side - 1) + 1;
    }

    @Override
    public Track track(int t, int member) {
        return new Track.Cross((long) side + member, side);
    }
}
