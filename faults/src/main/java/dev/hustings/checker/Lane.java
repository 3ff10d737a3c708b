package dev.hustings.checker;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One distinct content of a link's FIFO queue. Interned, and remembers what adding and removing lead to. */
final class Lane {
    /** The number of the empty lane, which is interned first. */
    static final int EMPTY = 0;

    final int number;
    private final List<Stimulus> content;
    private final Catalogue<List<Stimulus>, Lane> lanes;
    private final Map<Stimulus, Lane> longer = new ConcurrentHashMap<>(2);
    private volatile @Nullable Lane rest;

    Lane(int number, List<Stimulus> content, Catalogue<List<Stimulus>, Lane> lanes) {
        this.number = number;
        this.content = content;
        this.lanes = lanes;
    }

    Stimulus head() {
        return content.get(0);
    }

    Lane withoutHead() {
        Lane known = rest;
        if (known == null) {
            known = lanes.intern(List.copyOf(content.subList(1, content.size())));
            rest = known;
        }
        return known;
    }

    Lane with(Stimulus last) {
        Lane known = longer.get(last);
        if (known == null) {
            known = lanes.intern(
                    Stream.concat(content.stream(), Stream.of(last)).toList());
            longer.put(last, known);
        }
        return known;
    }
}
