package dev.hustings.views;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * How far into each sender's batches some members of a view have delivered. It stands in for the paper's sets of
 * messages. A sender is left out if all that was delivered of it is stable, so the cut of a quiet view is empty.
 *
 * @param marks in order of sender
 */
record Cut(List<Mark> marks) {
    static final Cut EMPTY = new Cut(List.of());

    /** The member at position {@code holder} has delivered this many of the sender's batches, and keeps them. */
    record Mark(int sender, long batches, int holder) {}

    /** The paper's O-Msg: all that any of them has delivered. */
    static Cut union(Stream<Cut> cuts) {
        SortedMap<Integer, Mark> furthest = new TreeMap<>();
        cuts.flatMap(cut -> cut.marks.stream())
                .forEach(mark -> furthest.merge(mark.sender, mark, (a, b) -> b.batches > a.batches ? b : a));
        return new Cut(List.copyOf(furthest.values()));
    }

    /** Whether this cut shows all of the other to have been delivered. */
    boolean covers(Cut other) {
        return other.marks.stream().allMatch(mark -> batchesOf(mark.sender) >= mark.batches);
    }

    /** 0 if the sender is left out. */
    long batchesOf(int sender) {
        int index = Collections.binarySearch(marks, new Mark(sender, 0, 0), Comparator.comparingInt(Mark::sender));
        return index < 0 ? 0 : marks.get(index).batches;
    }

    Cut without(IntPredicate senders) {
        return new Cut(marks.stream().filter(mark -> !senders.test(mark.sender)).toList());
    }
}
