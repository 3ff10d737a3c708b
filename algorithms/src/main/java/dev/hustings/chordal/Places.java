package dev.hustings.chordal;

import java.util.Arrays;

/**
 * A set of places, as its runs of consecutive ones. A few runs are one sorted array. More are split between the two halves
 * of their range, so a union copies only the arrays that it touches. Immutable.
 *
 * <p>A run is a long: its first place in the high half, and the place just past its last in the low half. Two sets are
 * compared by {@link Members}, which knows their frames.
 */
sealed interface Places {
    int NO_PLACE = Integer.MAX_VALUE;

    static long run(int from, int to) {
        return (long) from << Integer.SIZE | to;
    }

    static int from(long run) {
        return (int) (run >> Integer.SIZE);
    }

    static int to(long run) {
        return (int) run;
    }

    /** How many runs it keeps. One that crosses a split counts on both sides. */
    int size();

    /** How many places it has. */
    int count();

    /** The first place from this one on that is in the set, or else {@link #NO_PLACE}. */
    int firstInside(int place);

    /** The first place from this one on that is not in the set. */
    int firstOutside(int place);

    /** Copies its runs, ascending, to an array from this index on. */
    void copyTo(long[] all, int index);

    /** The union with a slice of ascending runs, as far as they lie in this set's range, {@code low} up to {@code high}. */
    Places plus(long[] more, int start, int end, int low, int high);

    @SuppressWarnings("ArrayRecordComponent") // A record can cross the wire, and nobody changes or compares the array.
    record Few(long[] runs, int count) implements Places {
        private static final int MOST = 48;
        private static final Few NONE = new Few(new long[0], 0);

        static Few of(int from, int to) {
            return new Few(new long[] {run(from, to)}, to - from);
        }

        @Override
        public int size() {
            return runs.length;
        }

        @Override
        public int firstInside(int place) {
            int index = endingAfter(runs, 0, runs.length, place);
            return index == runs.length ? NO_PLACE : Math.max(place, from(runs[index]));
        }

        @Override
        public int firstOutside(int place) {
            int index = endingAfter(runs, 0, runs.length, place);
            return index == runs.length || place < from(runs[index]) ? place : to(runs[index]);
        }

        @Override
        public void copyTo(long[] all, int index) {
            System.arraycopy(runs, 0, all, index, runs.length);
        }

        @Override
        public Places plus(long[] more, int start, int end, int low, int high) {
            if (start == end) {
                return this;
            }
            var union = new long[runs.length + end - start];
            int size = 0;
            int places = 0;
            int reached = -1;
            for (int mine = 0, theirs = start; mine < runs.length || theirs < end; ) {
                long next = theirs == end || (mine < runs.length && runs[mine] < more[theirs])
                        ? runs[mine++]
                        : more[theirs++];
                int from = Math.max(low, from(next));
                int to = Math.min(high, to(next));
                if (from > reached) {
                    union[size++] = run(from, to);
                    places += to - from;
                } else if (to > reached) {
                    union[size - 1] += to - reached;
                    places += to - reached;
                }
                reached = Math.max(reached, to);
            }
            return size > MOST
                    ? new Split((low + high) >>> 1, NONE, NONE, 0, 0).plus(union, 0, size, low, high)
                    : new Few(size == union.length ? union : Arrays.copyOf(union, size), places);
        }
    }

    record Split(int middle, Places below, Places above, int size, int count) implements Places {
        @Override
        public int firstInside(int place) {
            int found = place < middle ? below.firstInside(place) : NO_PLACE;
            return found == NO_PLACE ? above.firstInside(place) : found;
        }

        @Override
        public int firstOutside(int place) {
            int found = place < middle ? below.firstOutside(place) : place;
            return found < middle ? found : above.firstOutside(found);
        }

        @Override
        public void copyTo(long[] all, int index) {
            below.copyTo(all, index);
            above.copyTo(all, index + below.size());
        }

        @Override
        public Places plus(long[] more, int start, int end, int low, int high) {
            if (start == end) {
                return this;
            }
            int firstAbove = endingAfter(more, start, end, middle);
            boolean crosses = firstAbove < end && from(more[firstAbove]) < middle;
            Places lower = below.plus(more, start, crosses ? firstAbove + 1 : firstAbove, low, middle);
            Places upper = above.plus(more, firstAbove, end, middle, high);
            var union = new Split(middle, lower, upper, lower.size() + upper.size(), lower.count() + upper.count());
            if (union.size > Few.MOST / 2) {
                return union;
            }
            // Runs join up as a kingdom fills its part of the ring.
            var few = new long[union.size];
            union.copyTo(few, 0);
            return Few.NONE.plus(few, 0, few.length, low, high);
        }
    }

    /** The index of the first run in the slice that ends after this place, or else the slice's end. */
    private static int endingAfter(long[] runs, int start, int end, int place) {
        int next = -Arrays.binarySearch(runs, start, end, run(place, NO_PLACE)) - 1;
        return next > start && to(runs[next - 1]) > place ? next - 1 : next;
    }
}
