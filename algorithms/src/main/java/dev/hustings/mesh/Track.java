package dev.hustings.mesh;

import dev.hustings.topology.Port;
import java.util.List;
import java.util.Optional;

/** A path through the mesh, as straight legs. */
record Track(List<Leg> legs) {
    record Leg(Port direction, long links) {}

    static Track of(Leg... legs) {
        return new Track(List.of(legs));
    }

    /** The way on after this many links, unless the track ends there. */
    Optional<Port> directionAfter(long links) {
        long end = 0;
        for (Leg leg : legs) {
            end += leg.links();
            if (links < end) {
                return Optional.of(leg.direction());
            }
        }
        return Optional.empty();
    }

    long length() {
        return legs.stream().mapToLong(Leg::links).sum();
    }
}
