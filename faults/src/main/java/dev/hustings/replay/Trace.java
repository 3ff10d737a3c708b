package dev.hustings.replay;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Narration;
import java.nio.file.Path;
import java.util.List;

/** A whole run, in memory. Its {@code toString} tells it as numbered steps. Immutable. */
public record Trace<R extends Result>(Setup<R> setup, List<Entry> entries, Ending ending) {
    public Trace {
        entries = List.copyOf(entries);
    }

    /** Runs the scenario in the simulator and keeps every step. */
    public static <R extends Result> Trace<R> of(Scenario<R> scenario, Scheduler scheduler) {
        var recording = new Recording(Integer.MAX_VALUE, true);
        Simulator.run(scenario, scheduler, recording);
        return new Trace<>(Plan.of(scenario).setup(), recording.entries(), recording.ending());
    }

    /** Takes the steps again, with the protocol's own code, and judges them. */
    public Outcome<R> replay() {
        return replay(Observer.NONE);
    }

    public Outcome<R> replay(Observer observer) {
        var replayer = new Replayer<>(setup, observer);
        entries.forEach(replayer::play);
        return replayer.finish(ending);
    }

    /** If a property breaks, only the steps that lead to the break; otherwise this trace. */
    public Trace<R> shrink() {
        return Slicer.slice(this);
    }

    public long stepCount() {
        return entries.stream().filter(Entry.Step.class::isInstance).count();
    }

    /** Numbered steps, with the faults between them. */
    public List<String> lines() {
        return new Narration(setup.lineup()).lines(entries, 1);
    }

    /** Writes the file that {@link TraceReader} replays. */
    public void write(Path file) {
        try (var writer = new TraceWriter(file)) {
            replay(writer);
        }
    }

    @Override
    public String toString() {
        return String.join("\n", lines());
    }
}
