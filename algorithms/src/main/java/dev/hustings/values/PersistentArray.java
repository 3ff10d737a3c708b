package dev.hustings.values;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Internal: an immutable list of fixed length. It is a tree of small arrays, so a changed copy costs O(log n) and shares
 * the rest, and two relatives are compared in the time of their differences.
 */
public final class PersistentArray<T> extends AbstractList<T> {
    private static final int BITS = 5;
    private static final int WIDTH = 1 << BITS;
    private static final int MASK = WIDTH - 1;

    private final Object[] root;
    private final int shift;
    private final int size;

    private PersistentArray(Object[] root, int shift, int size) {
        this.root = root;
        this.shift = shift;
        this.size = size;
    }

    public static <T> PersistentArray<T> filled(int size, T value) {
        if (size <= WIDTH) {
            var leaf = new Object[size];
            Arrays.fill(leaf, value);
            return new PersistentArray<>(leaf, 0, size);
        }
        return of(size, index -> value);
    }

    public static <T> PersistentArray<T> copyOf(List<T> values) {
        return values instanceof PersistentArray<T> array ? array : of(values.size(), List.copyOf(values)::get);
    }

    public static <T> PersistentArray<T> of(int size, IntFunction<T> values) {
        int shift = 0;
        while ((size - 1) >> shift >= WIDTH) {
            shift += BITS;
        }
        return new PersistentArray<>(build(shift, 0, size, values), shift, size);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public T get(int index) {
        return element(leafOf(Objects.checkIndex(index, size))[index & MASK]);
    }

    /** A copy with this value at the index. */
    public PersistentArray<T> with(int index, T value) {
        Objects.checkIndex(index, size);
        Object[] copy = root.clone();
        Object[] node = copy;
        for (int level = shift; level > 0; level -= BITS) {
            int child = (index >> level) & MASK;
            Object[] below = ((Object[]) node[child]).clone();
            node[child] = below;
            node = below;
        }
        node[index & MASK] = value;
        return new PersistentArray<>(copy, shift, size);
    }

    /** Whether the test holds at any index where the two, which are equally long, hold different objects. */
    public boolean anyDifference(PersistentArray<T> other, IntPredicate test) {
        return anyDifference(root, other.root, shift, 0, test);
    }

    /** Gives the action each such index, ascending. */
    public void forEachDifference(PersistentArray<T> other, IntConsumer action) {
        anyDifference(other, index -> {
            action.accept(index);
            return false;
        });
    }

    /** At each index, whichever {@code choice} picks of two different objects. The two are equally long. */
    public PersistentArray<T> merge(PersistentArray<T> other, BinaryOperator<T> choice) {
        Object[] merged = merge(root, other.root, shift, choice);
        return merged == root ? this : new PersistentArray<>(merged, shift, size);
    }

    @Override
    public void forEach(Consumer<? super T> action) {
        for (int first = 0; first < size; first += WIDTH) {
            for (Object value : leafOf(first)) {
                action.accept(element(value));
            }
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PersistentArray<?> that
                ? size == that.size
                        && !anyDifference(
                                root, that.root, shift, 0, index -> !get(index).equals(that.get(index)))
                : super.equals(other);
    }

    @Override
    public int hashCode() {
        int hash = 1;
        for (int index = 0; index < size; index++) {
            hash = 31 * hash + get(index).hashCode();
        }
        return hash;
    }

    private Object[] leafOf(int index) {
        Object[] node = root;
        for (int level = shift; level > 0; level -= BITS) {
            node = (Object[]) node[(index >> level) & MASK];
        }
        return node;
    }

    private static Object[] build(int level, int first, int size, IntFunction<?> values) {
        var node = new Object[Math.min(WIDTH, ((size - first - 1) >> level) + 1)];
        for (int child = 0; child < node.length; child++) {
            int index = first + (child << level);
            node[child] = level == 0 ? values.apply(index) : build(level - BITS, index, size, values);
        }
        return node;
    }

    private static boolean anyDifference(Object[] mine, Object[] theirs, int level, int first, IntPredicate test) {
        for (int child = 0; mine != theirs && child < mine.length; child++) {
            int index = first + (child << level);
            if (mine[child] != theirs[child]
                    && (level == 0
                            ? test.test(index)
                            : anyDifference(
                                    (Object[]) mine[child], (Object[]) theirs[child], level - BITS, index, test))) {
                return true;
            }
        }
        return false;
    }

    /** It gives one of the two nodes if it can, so that the next merge finds more in common. */
    private Object[] merge(Object[] mine, Object[] theirs, int level, BinaryOperator<T> choice) {
        Object[] merged = mine;
        boolean allTheirs = true;
        for (int child = 0; child < mine.length; child++) {
            if (mine[child] != theirs[child]) {
                Object chosen = level == 0
                        ? choice.apply(element(mine[child]), element(theirs[child]))
                        : merge((Object[]) mine[child], (Object[]) theirs[child], level - BITS, choice);
                allTheirs &= chosen == theirs[child];
                if (chosen != mine[child]) {
                    merged = merged == mine ? mine.clone() : merged;
                    merged[child] = chosen;
                }
            }
        }
        return allTheirs ? theirs : merged;
    }

    @SuppressWarnings("unchecked") // The leaves hold nothing else.
    private T element(Object value) {
        return (T) value;
    }
}
