package dev.hustings.layers;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/** Cuts a run of items into batches. */
public final class Batches {
    private Batches() {}

    /** The items in order, in batches that weigh at most {@code limit}; a heavier item goes alone. */
    public static <T> List<List<T>> cut(List<T> items, ToIntFunction<? super T> weight, int limit) {
        List<List<T>> batches = new ArrayList<>();
        for (int from = 0, to; from < items.size(); from = to) {
            long load = weight.applyAsInt(items.get(from));
            for (to = from + 1; to < items.size(); to++) {
                load += weight.applyAsInt(items.get(to));
                if (load > limit) {
                    break;
                }
            }
            batches.add(List.copyOf(items.subList(from, to)));
        }
        return batches;
    }
}
