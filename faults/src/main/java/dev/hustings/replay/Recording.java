package dev.hustings.replay;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.outcome.Outcome;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Narration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the latest entries of a run in memory. Thread-safe. */
public final class Recording implements Observer {
    private final int capacity;
    private final boolean withStates;
    private final Deque<Entry> entries = new ArrayDeque<>();
    private @Nullable Setup<?> setup;
    private Ending ending = Ending.AT_REST.because(Ending.Reason.CUT_SHORT, "the run had not ended");
    private long steps;
    private boolean whole = true;

    /** Keeps at most this many entries, and drops the oldest. They lack their states, which a replay gives again. */
    public Recording(int capacity) {
        this(capacity, false);
    }

    Recording(int capacity, boolean withStates) {
        this.capacity = capacity;
        this.withStates = withStates;
    }

    @Override
    public boolean wantsStates() {
        return withStates;
    }

    @Override
    public synchronized void started(Setup<?> started, LongSupplier messages) {
        setup = started;
    }

    @Override
    public boolean wantsTrace() {
        return true;
    }

    @Override
    public synchronized void record(Entry entry) {
        steps += entry instanceof Entry.Step ? 1 : 0;
        entries.add(entry);
        if (entries.size() > capacity) {
            entries.remove();
            whole = false;
        }
    }

    @Override
    public synchronized void ended(Ending ended, Outcome<?> outcome) {
        ending = ended;
    }

    /** The run so far, unless it has outgrown the capacity. */
    public synchronized Optional<Trace<?>> trace() {
        return setup == null || !whole ? Optional.empty() : Optional.of(new Trace<>(setup, entries(), ending));
    }

    /** The last few entries, told with their true numbers. */
    public synchronized List<String> lastLines(int most) {
        if (setup == null) {
            return List.of();
        }
        List<Entry> last =
                entries.stream().skip(Math.max(0, entries.size() - most)).toList();
        long shown = last.stream().filter(Entry.Step.class::isInstance).count();
        return new Narration(setup.lineup()).lines(last, steps - shown + 1);
    }

    synchronized List<Entry> entries() {
        return List.copyOf(entries);
    }

    synchronized Ending ending() {
        return ending;
    }
}
