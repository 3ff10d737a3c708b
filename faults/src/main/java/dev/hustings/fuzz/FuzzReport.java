package dev.hustings.fuzz;

import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Summary;
import dev.hustings.problem.Result;
import dev.hustings.replay.Trace;
import dev.hustings.replay.TraceWriter;
import dev.hustings.simulator.Simulator;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * What the fuzzer found.
 *
 * @param runs how many runs it made, the failing one included
 * @param notes the planned faults that took effect in no run, which may be mistakes
 * @param excused runs that did not reach their goal, under faults that the algorithm does not claim to survive
 */
public record FuzzReport<R extends Result>(
        Network<R> network, long runs, long excused, List<String> notes, Optional<Failure<R>> failure) {
    /**
     * The first failure, made as small as the fuzzer could.
     *
     * @param trace the steps that cause it, unless there are too many to keep
     */
    public record Failure<R extends Result>(Trial<R> trial, Outcome<R> outcome, Optional<Trace<R>> trace) {
        /** Writes its trace; or, if that was too long to keep, the whole run, which is made again. */
        public void writeTrace(Path file) {
            if (trace.isPresent()) {
                trace.get().write(file);
                return;
            }
            try (var writer = new TraceWriter(file)) {
                Simulator.run(trial.scenario(), trial.scheduler(), writer);
            }
        }
    }

    /** Completed if no run failed; otherwise how the failing run ended. */
    public Status status() {
        return failure.map(found -> found.outcome().status()).orElse(Status.COMPLETED);
    }

    /** The lines with which its {@code toString} begins, before any failure. */
    public Summary summary() {
        var summary = new Summary("fuzz " + network.algorithm() + " on " + network.topology(), status())
                .add(
                        "runs",
                        failure.isPresent()
                                ? "failed on run " + Text.grouped(runs)
                                : Text.grouped(runs) + ", and none failed");
        if (excused > 0) {
            summary.add(
                    "excused",
                    Text.grouped(excused)
                            + " did not reach the goal under faults that the algorithm does not tolerate");
        }
        return summary.add("note", notes).add("seed", Long.toString(network.seed()));
    }

    @Override
    public String toString() {
        return summary()
                + failure.map(found -> "\n\nThe smallest failure found is " + found.outcome()
                                + found.trace().map(trace -> "\n\n" + trace).orElse(""))
                        .orElse("");
    }
}
