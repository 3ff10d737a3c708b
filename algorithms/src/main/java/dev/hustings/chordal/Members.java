package dev.hustings.chordal;

import dev.hustings.input.Text;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A set of processors as one of them sees it: by offset, the distance along the ring from itself. Immutable.
 *
 * <p>This is the paper's List, which is n bits that every hop rotates. Here the set stays in a frame of its own and a
 * hop moves only the viewer, in O(1). A look-up takes O(log n). A union moves the runs of the set that has fewer, in
 * O(log n) each, and shares the rest. Sets are equal if they hold the same offsets, whatever their frames.
 *
 * @param ringSize how many processors there are, members or not
 * @param viewer internal: where offset 0 lies in the frame
 * @param places internal: where the members lie in the frame
 */
public record Members(int ringSize, int viewer, Places places) {
    private static final int MOST_SHOWN = 6;
    private static final Places FIRST_PLACE = Places.Few.of(0, 1);

    /** The viewer and nobody else. */
    static Members alone(int ringSize) {
        return new Members(ringSize, 0, FIRST_PLACE);
    }

    static Members everyone(int ringSize) {
        return new Members(ringSize, 0, Places.Few.of(0, ringSize));
    }

    /** How many members there are. */
    public int count() {
        return places.count();
    }

    /** Whether the members are the whole ring. */
    public boolean isEveryone() {
        return count() == ringSize;
    }

    /** Whether the processor this far ahead of the viewer is a member. A negative offset counts backwards. */
    public boolean contains(int offset) {
        return streakFrom(offset) > 0;
    }

    /** The members' offsets, ascending from 0 to {@code ringSize - 1}. */
    public IntStream offsets() {
        return stretches().flatMapToInt(stretch -> IntStream.range(stretch.from(), stretch.to()));
    }

    /** The members' positions, ascending, given the viewer's. */
    public IntStream positions(int viewersPosition) {
        return seenFrom(-viewersPosition).offsets();
    }

    /** The same processors as the one at this offset sees them: the paper's TRANSPOSE. */
    Members seenFrom(int offset) {
        return new Members(ringSize, placeOf(offset), places);
    }

    /** How many consecutive processors are members, starting at this offset. */
    int streakFrom(int offset) {
        if (isEveryone()) {
            return ringSize;
        }
        int place = placeOf(offset);
        int end = places.firstOutside(place);
        return end - place + (end == ringSize ? places.firstOutside(0) : 0);
    }

    /** The union with a set that has the same viewer. */
    Members plus(Members other) {
        if (other.places.size() > places.size()) {
            return other.plus(this);
        }
        long[] more = other.runsInFrameOf(this);
        return new Members(ringSize, viewer, places.plus(more, 0, more.length, 0, ringSize));
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A whole component shares one set, which makes judging it linear.
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Members that) || ringSize != that.ringSize || count() != that.count()) {
            return false;
        }
        return (places == that.places && viewer == that.viewer)
                || LongStream.of(runsInFrameOf(that))
                        .allMatch(run -> that.places.firstOutside(Places.from(run)) >= Places.to(run));
    }

    // A few samples are independent of the frame, and cost no more than look-ups.
    @Override
    public int hashCode() {
        return Objects.hash(count(), streakFrom(0), streakFrom(ringSize / 2), streakFrom(-1));
    }

    /** The first few stretches of offsets, such as {@code {0..3, 7}}. */
    @Override
    public String toString() {
        var text = new StringBuilder("{");
        Stretch stretch = stretchFrom(0);
        for (int shown = 0; stretch.from() < ringSize; shown++, stretch = stretchFrom(stretch.to())) {
            if (shown == MOST_SHOWN) {
                return text + ", ... " + Text.grouped(count()) + " in all}";
            }
            text.append(shown == 0 ? "" : ", ").append(stretch.from());
            if (stretch.to() - stretch.from() > 1) {
                text.append("..").append(stretch.to() - 1);
            }
        }
        return text.append('}').toString();
    }

    private record Stretch(int from, int to) {}

    /** The longest stretches of offsets, ascending. */
    private Stream<Stretch> stretches() {
        return Stream.iterate(stretchFrom(0), stretch -> stretch.from() < ringSize, last -> stretchFrom(last.to()));
    }

    private Stretch stretchFrom(int offset) {
        int from = offset;
        if (!contains(offset)) {
            int place = placeOf(offset);
            int next = places.firstInside(place);
            from += (next == Places.NO_PLACE ? places.firstInside(0) + ringSize : next) - place;
        }
        return new Stretch(from, Math.min(ringSize, from + streakFrom(from)));
    }

    private int placeOf(int offset) {
        // Offsets within one lap need no division.
        long place = (long) viewer + offset;
        place += place < 0 ? ringSize : place >= ringSize ? -ringSize : 0;
        return place >= 0 && place < ringSize ? (int) place : Math.floorMod(place, ringSize);
    }

    /** Its runs, ascending, in the frame of a set that has the same viewer. One may be cut in two by the frame's end. */
    private long[] runsInFrameOf(Members other) {
        var own = new long[places.size()];
        places.copyTo(own, 0);
        int shift = other.placeOf(-viewer);
        int seam = ringSize - shift;
        var moved = new long[own.length + 1];
        int size = 0;
        for (long run : own) {
            if (Places.to(run) > seam) {
                moved[size++] = Places.run(Math.max(Places.from(run), seam) - seam, Places.to(run) - seam);
            }
        }
        for (long run : own) {
            if (Places.from(run) < seam) {
                moved[size++] = Places.run(Places.from(run) + shift, Math.min(Places.to(run), seam) + shift);
            }
        }
        return Arrays.copyOf(moved, size);
    }
}
