package dev.hustings.fuzz;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.outcome.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Watches many runs for the planned faults that take effect in none. Thread-safe. */
final class UnusedFaults implements Observer {
    private @Nullable List<String> unused;

    @Override
    public synchronized void ended(Ending ending, Outcome<?> outcome) {
        unused = unused == null
                ? ending.unused()
                : unused.stream().filter(ending.unused()::contains).toList();
    }

    synchronized List<String> inEveryRun() {
        return unused == null ? List.of() : unused;
    }
}
