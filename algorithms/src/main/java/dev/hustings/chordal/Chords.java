package dev.hustings.chordal;

import dev.hustings.topology.Circulant;
import dev.hustings.topology.Port;
import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The sense of direction that every processor has: the size of the ring, and how far along it each port leads. Chords
 * are numbered from 0 in order of that offset. Immutable.
 */
final class Chords {
    private final Circulant ring;
    private final Port[] ports;
    private final int[] offsets;

    Chords(Circulant ring) {
        this.ring = ring;
        this.ports = Port.all(ring.maxDegree()).stream()
                .sorted(Comparator.comparingInt(port -> ring.offset(port.index())))
                .toArray(Port[]::new);
        this.offsets = Stream.of(ports).mapToInt(this::offsetOf).toArray();
    }

    int ringSize() {
        return ring.size();
    }

    int count() {
        return ports.length;
    }

    Port port(int chord) {
        return ports[chord];
    }

    int offsetOf(Port port) {
        return ring.offset(port.index());
    }

    /** The port that leads this far along the ring; backwards if the offset is negative. */
    Port portTo(int offset) {
        return ports[firstReaching(Math.floorMod(offset, ringSize()))];
    }

    /** The longest offset that does not overshoot this distance, which is at least 1. */
    int longestWithin(int distance) {
        return offsets[firstReaching(distance + 1) - 1];
    }

    /**
     * The first chord, from this one on, that leads to no member; or {@link #count} if there is none. It skips a streak
     * of members at once, since on a complete graph a warrior would otherwise look at n chords.
     */
    int firstLeaving(Members members, int from) {
        int chord = from;
        while (chord < count()) {
            int streak = members.streakFrom(offsets[chord]);
            if (streak == 0) {
                break;
            }
            chord = firstReaching(offsets[chord] + streak);
        }
        return chord;
    }

    // Arrays.binarySearch may find either of the two links of a ring of 2.
    private int firstReaching(int offset) {
        int found = Arrays.binarySearch(offsets, offset);
        return found < 0 ? -found - 1 : offsets[0] == offset ? 0 : found;
    }
}
