package dev.hustings.views.history;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A set of message numbers, kept as runs, so that any number of messages delivered in order take constant room. */
final class Ranges {
    /** The numbers from {@code first} to {@code last}, both included. */
    record Run(long first, long last) {}

    /** The runs before the highest, from first number to last. A history has millions of sets, and few have any. */
    private NavigableMap<Long, Long> lower = Collections.emptyNavigableMap();

    private long first;
    private long last;

    Ranges(long first, long last) {
        this.first = first;
        this.last = last;
    }

    /** Adds the run if it comes right after the highest number, and returns whether it does. */
    boolean extend(long from, long to) {
        boolean follows = from == last + 1;
        last = follows ? to : last;
        return follows;
    }

    /** Adds the number, and returns whether it is new. */
    boolean add(long number) {
        if (lower.isEmpty() && number != last + 1) {
            lower = new TreeMap<>();
        }
        if (number > last) {
            if (number > last + 1) {
                lower.put(first, last);
                first = number;
            }
            last = number;
            return true;
        }
        if (contains(number)) {
            return false;
        }
        Map.Entry<Long, Long> below = lower.floorEntry(number);
        long start = below != null && below.getValue() == number - 1 ? below.getKey() : number;
        if (number == first - 1) {
            lower.remove(start);
            first = start;
        } else {
            Long end = lower.remove(number + 1);
            lower.put(start, end == null ? number : end);
        }
        return true;
    }

    boolean contains(long number) {
        if (number >= first) {
            return number <= last;
        }
        Map.Entry<Long, Long> below = lower.floorEntry(number);
        return below != null && number <= below.getValue();
    }

    long last() {
        return last;
    }

    /** Ascending. Equal sets have equal runs. */
    List<Run> runs() {
        if (lower.isEmpty()) {
            return List.of(new Run(first, last));
        }
        List<Run> runs = new ArrayList<>(lower.size() + 1);
        lower.forEach((start, end) -> runs.add(new Run(start, end)));
        runs.add(new Run(first, last));
        return runs;
    }

    /** The lowest number that is here and not in {@code other}. */
    OptionalLong firstNotIn(@Nullable Ranges other) {
        for (Run run : runs()) {
            long missing = other == null ? run.first() : other.nextAbsent(run.first());
            if (missing <= run.last()) {
                return OptionalLong.of(missing);
            }
        }
        return OptionalLong.empty();
    }

    private long nextAbsent(long from) {
        if (!contains(from)) {
            return from;
        }
        return 1
                + (from >= first ? last : requireNonNull(lower.floorEntry(from)).getValue());
    }
}
