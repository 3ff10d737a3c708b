package dev.hustings.mesh;

import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;

/** A path through the mesh, as straight legs. Nothing is stored for a leg, since each hop asks the way afresh. */
interface Track {
    /** The way on after this many links; null if the track ends there. */
    @Nullable
    Port directionAfter(long links);

    long length();

    /** Out along the row as far as {@code reach}, back to the top right corner, and clockwise round to the start. */
    record Square(long reach, long side) implements Track {
        @Override
        public @Nullable Port directionAfter(long links) {
            long round = links - toTheCorner();
            if (round < 0) {
                return links < reach ? Mesh.RIGHT : Mesh.LEFT;
            } else if (round < side) {
                return Mesh.DOWN;
            } else if (round < 2 * side) {
                return Mesh.LEFT;
            } else if (round < 3 * side) {
                return Mesh.UP;
            }
            return links < length() ? Mesh.RIGHT : null;
        }

        @Override
        public long length() {
            return toTheCorner() + 4 * side - side / 2;
        }

        long toTheCorner() {
            return 2 * reach - side / 2;
        }
    }

    /** Along the row, and then down a column. */
    record Cross(long right, long down) implements Track {
        @Override
        public @Nullable Port directionAfter(long links) {
            return links < right ? Mesh.RIGHT : links < length() ? Mesh.DOWN : null;
        }

        @Override
        public long length() {
            return right + down;
        }
    }
}
