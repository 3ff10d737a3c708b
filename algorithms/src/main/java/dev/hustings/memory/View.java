package dev.hustings.memory;

import dev.hustings.layers.IntSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * An atomic snapshot. It shows the last write of the process that took it. Immutable.
 *
 * @param cells by process; a cell is empty until its owner first writes
 */
public record View<S>(List<Optional<S>> cells) {
    public View {
        cells = List.copyOf(cells);
    }

    /** A memory of this many cells, before any write. */
    public static <S> View<S> blank(int size) {
        return new View<>(Collections.nCopies(size, Optional.empty()));
    }

    /** A memory of this many cells, each with what the function gives for its process. */
    public static <S> View<S> of(int size, IntFunction<Optional<S>> cell) {
        List<Optional<S>> cells = new ArrayList<>(size);
        for (int process = 0; process < size; process++) {
            cells.add(cell.apply(process));
        }
        return new View<>(cells);
    }

    /** The number of cells, written or not. */
    public int size() {
        return cells.size();
    }

    public Optional<S> cell(int process) {
        return cells.get(process);
    }

    /** The states that have been written, in order of process. */
    public List<S> written() {
        List<S> written = new ArrayList<>(size());
        for (Optional<S> cell : cells) {
            if (cell.isPresent()) {
                written.add(cell.get());
            }
        }
        return written;
    }

    /** The processes that have written. */
    public IntSet writers() {
        return IntSet.of(
                IntStream.range(0, size()).filter(process -> cell(process).isPresent()));
    }

    /** The memory after one more write. */
    public View<S> with(int process, S state) {
        List<Optional<S>> changed = new ArrayList<>(cells);
        changed.set(process, Optional.of(state));
        return new View<>(changed);
    }

    /** One part of each cell, as a protocol that runs inside another sees it. A cell without that part is empty. */
    public <T> View<T> part(Function<? super S, Optional<T>> part) {
        return of(size(), process -> cell(process).flatMap(part));
    }
}
