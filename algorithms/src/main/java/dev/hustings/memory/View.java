package dev.hustings.memory;

import dev.hustings.layers.IntSet;
import dev.hustings.values.ComputedList;
import dev.hustings.values.PersistentArray;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/**
 * An atomic snapshot. It shows the last write of the process that took it. Immutable.
 *
 * @param cells by process; a cell is empty until its owner first writes
 */
public record View<S>(List<Optional<S>> cells) {
    public View {
        cells = cells instanceof ComputedList ? cells : PersistentArray.copyOf(cells);
    }

    /** A memory of this many cells, before any write. */
    public static <S> View<S> blank(int size) {
        return new View<>(PersistentArray.filled(size, Optional.empty()));
    }

    /** A memory of this many cells, each with what the function gives for its process. */
    public static <S> View<S> of(int size, IntFunction<Optional<S>> cell) {
        return new View<>(PersistentArray.of(size, cell));
    }

    /** The number of cells, written or not. */
    public int size() {
        return cells.size();
    }

    /** The last state that this process wrote, if it has written. */
    public Optional<S> cell(int process) {
        return cells.get(process);
    }

    /** The states that have been written, in order of process. */
    public List<S> written() {
        List<S> written = new ArrayList<>(size());
        cells.forEach(cell -> {
            if (cell.isPresent()) {
                written.add(cell.get());
            }
        });
        return written;
    }

    /** The processes that have written. */
    public IntSet writers() {
        var writers = new BitSet();
        for (int process = 0; process < size(); process++) {
            writers.set(process, cell(process).isPresent());
        }
        return new IntSet(writers.toLongArray());
    }

    /** The memory after one more write. */
    public View<S> with(int process, S state) {
        return new View<>(PersistentArray.copyOf(cells).with(process, Optional.of(state)));
    }

    /** Whether any state that the earlier view lacks passes the test. It looks only at cells that were written since. */
    boolean hasSince(View<S> earlier, Predicate<S> test) {
        return PersistentArray.copyOf(cells)
                .anyDifference(
                        PersistentArray.copyOf(earlier.cells),
                        process -> cell(process).filter(test).isPresent()
                                && !cell(process).equals(earlier.cell(process)));
    }

    /** One part of each cell, as a protocol that runs inside another sees it. A cell without that part is empty. */
    public <T> View<T> part(Function<? super S, Optional<T>> part) {
        return of(size(), process -> cell(process).flatMap(part));
    }
}
