package dev.hustings.ring;

import dev.hustings.topology.Port;
import java.util.List;

/**
 * A processor in R1 or R2, with the stretch of ring on either side that its probes have made passive. The two sides are
 * named by the processor's own ports, so no common orientation is needed. A passive processor keeps its last phase.
 */
record Segment(long id, int phase, boolean active, int left, int right) {
    static final Port LEFT = Port.of(0);
    static final Port RIGHT = Port.of(1);
    static final List<Port> SIDES = List.of(LEFT, RIGHT);

    /** How a message's (phase, id) stands against the receiver's. */
    enum Meeting {
        /** The receiver turns passive, and relays it. */
        STRONGER,
        /** It is the receiver's own, of the current phase. */
        HOME,
        /** It is dropped, even by a passive receiver. So is the slower twin of a probe that has come home. */
        WEAKER
    }

    static Segment of(long id) {
        return new Segment(id, 0, true, 0, 0);
    }

    Meeting meet(int otherPhase, long otherId) {
        int order = otherPhase != phase ? Integer.compare(otherPhase, phase) : Long.compare(otherId, id);
        return order > 0 ? Meeting.STRONGER : order == 0 && active ? Meeting.HOME : Meeting.WEAKER;
    }

    Segment passive() {
        return active ? new Segment(id, phase, false, left, right) : this;
    }

    Segment inNextPhase() {
        return new Segment(id, phase + 1, active, left, right);
    }

    /** The segment after a probe has come home on this side. Its count has gone on down past zero on the way home. */
    Segment extended(Port side, int hopsLeft) {
        int reach = 1 - hopsLeft;
        return side.equals(LEFT)
                ? new Segment(id, phase, active, reach, right)
                : new Segment(id, phase, active, left, reach);
    }

    /** How many processors the segment lacks to be as long as the lower bound. */
    int missing(int lower) {
        return lower - (left + right + 1);
    }

    /** How far this phase's probe goes on one side. One of the two probes always stays clear of a dead link. */
    int probeDistance(Port side, int lower) {
        if (phase < RingBounds.floorLog2(lower)) {
            return (1 << phase) - 1;
        }
        return (side.equals(LEFT) ? left : right) + Math.max(1, (missing(lower) + 1) / 2);
    }
}
