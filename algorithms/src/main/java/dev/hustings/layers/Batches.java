package dev.hustings.layers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Internal: cuts a run of items into batches. */
public final class Batches {
    private Batches() {}

    /** The items in order, in batches that weigh at most {@code limit}; a heavier item goes alone. */
    public static <T> List<List<T>> cut(List<T> items, ToIntFunction<? super T> weight, int limit) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0, to; from < items.size(); from = to) {
            to = endOfBatch(items, from, weight::applyAsInt, limit);
            batches.add(List.copyOf(items.subList(from, to)));
        }
        return batches;
    }

    /** The one batch that starts at {@code from}, or none past the end. It reads no more of a long list than it must. */
    public static <T> List<T> first(List<T> items, int from, ToLongFunction<? super T> weight, long limit) {
        return List.copyOf(IntStream.range(from, endOfBatch(items, from, weight, limit))
                .mapToObj(items::get)
                .toList());
    }

    private static <T> int endOfBatch(List<T> items, int from, ToLongFunction<? super T> weight, long limit) {
        long load = 0;
        int to = from;
        for (; to < items.size(); to++) {
            load += weight.applyAsLong(items.get(to));
            if (load > limit && to > from) {
                break;
            }
        }
        return to;
    }
}
