package dev.hustings.values;

import java.util.AbstractList;
import java.util.Objects;
import java.util.function.IntFunction;

/** Internal: an immutable list whose elements a pure function works out when they are read, for readers of only a few. */
public final class ComputedList<T> extends AbstractList<T> {
    private final int size;
    private final IntFunction<T> element;

    public ComputedList(int size, IntFunction<T> element) {
        this.size = size;
        this.element = element;
    }

    @Override
    public T get(int index) {
        return element.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
