package dev.hustings.report;

import dev.hustings.checker.Verdict;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.files.UserFiles;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.trace.Entry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the report of one run, check or fuzzing: an HTML page of under 5 MB that works offline. For a run, give it to
 * the engine as its observer, and then {@link #write(Outcome) write} the outcome. Its memory does not grow with the
 * length of the run. Thread-safe.
 */
public final class ReportWriter implements Observer {
    /** How many of the fuzzer's runs are searched for one with a fault, which makes a better example. */
    private static final int MOST_TRIALS_TRIED = 20;

    private final Path file;
    private final Map<String, String> notes = new LinkedHashMap<>();
    private @Nullable Chronicle chronicle;

    /** Refuses a file that cannot be written. An existing file stays as it is until the report is complete. */
    public ReportWriter(Path file) {
        UserFiles.requireWritable(file);
        this.file = file;
    }

    /** Adds a line to the summary at the top of the page. */
    public synchronized ReportWriter note(String label, String text) {
        notes.put(label, text);
        return this;
    }

    /** Writes the run that this writer has observed. */
    public void write(Outcome<?> outcome) {
        write(Account.of(outcome), outcome);
    }

    /** Replays the trace, and writes that run. */
    public void write(Trace<?> trace) {
        write(trace.replay(this));
    }

    /** Writes a check of this scenario, with its counterexample or else with one of its schedules. */
    public void write(Verdict<?> verdict, Scenario<?> scenario) {
        if (verdict.counterexample().isPresent()) {
            write(
                    Account.of(verdict.kind(), verdict.summary(), "The counterexample"),
                    verdict.counterexample().get().replay(this));
        } else {
            write(
                    Account.of(
                            verdict.kind(),
                            verdict.summary(),
                            "No counterexample was found. One schedule, as an example"),
                    Simulator.run(
                            scenario, Scheduler.defaultFor(scenario.network().algorithm()), this));
        }
    }

    /** Writes what this fuzzer found, with its smallest failure or else with one of its runs. */
    public void write(FuzzReport<?> found, Fuzzer<?> fuzzer) {
        if (found.failure().isPresent()) {
            FuzzReport.Failure<?> failure = found.failure().get();
            boolean endsEarly = failure.trace().isPresent() && found.status() == Status.VIOLATED;
            String caption = "The smallest failure found" + (endsEarly ? ", up to the step that fails" : "");
            write(
                    Account.of(found.status(), found.summary(), caption),
                    failure.trace().isPresent() ? failure.trace().get().replay(this) : watch(failure.trial()));
        } else {
            long number = LongStream.range(0, Math.min(found.runs(), MOST_TRIALS_TRIED))
                    .filter(run -> !fuzzer.trial(run).scenario().faults().isEmpty())
                    .findFirst()
                    .orElse(0);
            write(
                    Account.of(
                            found.status(), found.summary(), "No run failed. Run " + (number + 1) + ", as an example"),
                    watch(fuzzer.trial(number)));
        }
    }

    @Override
    public synchronized void started(Setup<?> setup, LongSupplier messages) {
        chronicle = new Chronicle(setup, messages);
    }

    @Override
    public boolean wantsTrace() {
        return true;
    }

    @Override
    public synchronized void output(int position, Object output) {
        chronicle().output(position, output);
    }

    @Override
    public synchronized void violated(Violation violation) {
        chronicle().violated();
    }

    @Override
    public synchronized void record(Entry entry) {
        chronicle().record(entry);
    }

    private Outcome<?> watch(Trial<?> trial) {
        return Simulator.run(trial.scenario(), trial.scheduler(), this);
    }

    private synchronized void write(Account heading, Outcome<?> outcome) {
        var page = new Page();
        String html = page.around(chronicle().data(heading.plus(notes), outcome, page.room()));
        try {
            WholeFile.write(file, new ByteArrayInputStream(html.getBytes(StandardCharsets.UTF_8)));
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private Chronicle chronicle() {
        if (chronicle == null) {
            throw new IllegalStateException("this writer has seen no run; give it to the engine as its observer");
        }
        return chronicle;
    }
}
