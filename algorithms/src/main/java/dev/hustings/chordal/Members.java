package dev.hustings.chordal;

import dev.hustings.input.Text;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.pcollections.TreePMap;

/**
 * A set of processors as one of them sees it: by offset, the distance along the ring from itself. Immutable.
 *
 * <p>This is the paper's List, which is n bits that every hop rotates. Here the set stays in a frame of its own and a
 * hop moves only the viewer, in O(1). A look-up takes O(log n). A union moves the runs of the set that has fewer, in
 * O(log n) each, and shares the rest. Sets are equal if they hold the same offsets, whatever their frames.
 *
 * @param viewer where offset 0 lies in the frame
 * @param count how many members there are
 * @param runs the longest stretches of members in the frame, each from its first place to just past its last
 */
public record Members(int ringSize, int viewer, int count, TreePMap<Integer, Integer> runs) {
    private static final int MOST_SHOWN = 6;
    private static final TreePMap<Integer, Integer> FIRST_PLACE = TreePMap.singleton(0, 1);

    /** The viewer and nobody else. */
    static Members alone(int ringSize) {
        return new Members(ringSize, 0, 1, FIRST_PLACE);
    }

    static Members everyone(int ringSize) {
        return new Members(ringSize, 0, ringSize, TreePMap.singleton(0, ringSize));
    }

    public boolean isEveryone() {
        return count == ringSize;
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
        return new Members(ringSize, placeOf(offset), count, runs);
    }

    /** How many consecutive processors are members, starting at this offset. */
    int streakFrom(int offset) {
        if (isEveryone()) {
            return ringSize;
        }
        int place = placeOf(offset);
        Map.Entry<Integer, Integer> run = runs.floorEntry(place);
        int end = run == null ? place : Math.max(place, run.getValue());
        return end - place + (end == ringSize ? runs.getOrDefault(0, 0) : 0);
    }

    /** The union with a set that has the same viewer. */
    Members plus(Members other) {
        if (other.runs.size() > runs.size()) {
            return other.plus(this);
        }
        Members union = this;
        for (Map.Entry<Integer, Integer> run : other.runs.entrySet()) {
            int from = placeOf(run.getKey() - other.viewer);
            int to = from + run.getValue() - run.getKey();
            union = to <= ringSize
                    ? union.withRun(from, to)
                    : union.withRun(from, ringSize).withRun(0, to - ringSize);
        }
        return union;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A whole component shares one map, which makes judging it linear.
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof Members that) || ringSize != that.ringSize || count != that.count) {
            return false;
        }
        return (runs == that.runs && viewer == that.viewer)
                || runs.entrySet().stream()
                        .allMatch(run -> that.streakFrom(run.getKey() - viewer) >= run.getValue() - run.getKey());
    }

    // A few samples are independent of the frame, and cost no more than look-ups.
    @Override
    public int hashCode() {
        return Objects.hash(count, streakFrom(0), streakFrom(ringSize / 2), streakFrom(-1));
    }

    /** The first few stretches of offsets, such as {@code {0..3, 7}}. */
    @Override
    public String toString() {
        List<String> first =
                stretches().limit(MOST_SHOWN + 1).map(Stretch::toString).toList();
        return first.size() <= MOST_SHOWN
                ? "{" + String.join(", ", first) + "}"
                : "{" + String.join(", ", first.subList(0, MOST_SHOWN)) + ", ... " + Text.grouped(count) + " in all}";
    }

    private record Stretch(int from, int to) {
        @Override
        public String toString() {
            return to - from == 1 ? Integer.toString(from) : from + ".." + (to - 1);
        }
    }

    /** The longest stretches of offsets, ascending. */
    private Stream<Stretch> stretches() {
        return Stream.iterate(stretchFrom(0), stretch -> stretch.from() < ringSize, last -> stretchFrom(last.to()));
    }

    private Stretch stretchFrom(int offset) {
        int from = offset;
        if (!contains(offset)) {
            int place = placeOf(offset);
            Integer next = runs.higherKey(place);
            from += (next == null ? runs.firstKey() + ringSize : next) - place;
        }
        return new Stretch(from, Math.min(ringSize, from + streakFrom(from)));
    }

    private int placeOf(int offset) {
        return Math.floorMod((long) viewer + offset, ringSize);
    }

    /** Adds these places of the frame, as one run with all the runs that they touch. */
    private Members withRun(int from, int to) {
        TreePMap<Integer, Integer> rest = runs;
        int others = count;
        int first = from;
        int end = to;
        for (var run = rest.floorEntry(to); run != null && run.getValue() >= from; run = rest.floorEntry(to)) {
            first = Math.min(first, run.getKey());
            end = Math.max(end, run.getValue());
            others -= run.getValue() - run.getKey();
            if (run.getKey() <= from) {
                break; // The joined run takes over this entry.
            }
            rest = rest.minus(run.getKey());
        }
        return new Members(ringSize, viewer, others + end - first, rest.plus(first, end));
    }
}
