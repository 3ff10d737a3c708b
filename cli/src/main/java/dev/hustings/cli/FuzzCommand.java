package dev.hustings.cli;

import dev.hustings.files.Job;
import dev.hustings.files.UserFiles;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.input.Text;
import dev.hustings.replay.TraceWriter;
import dev.hustings.simulator.Simulator;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "fuzz",
        description =
                "Make many seeded runs with drawn ids, initiators, faults and schedules, and shrink the first failure.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings fuzz r1 --topology ring:16 --runs 1000",
            "  hustings fuzz dg --topology ring:9 --faults reordering,duplication"
        })
final class FuzzCommand implements Callable<Integer> {
    @Mixin
    ScenarioOptions scenario = new ScenarioOptions();

    @Option(names = "--runs", paramLabel = "N", description = "How many runs (default 1000).")
    String runs = "1000";

    @Mixin
    ScheduleOptions schedule = new ScheduleOptions();

    @Option(names = "--trace", paramLabel = "FILE", description = "Write the trace of the failure, if there is one.")
    @Nullable
    Path trace;

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        int count = Text.count("--runs", runs, 1);
        Job<?> job = scenario.job(schedule.keys());
        if (trace != null) {
            UserFiles.requireWritable(trace);
        }
        var done = new LongAdder();
        FuzzReport<?> report;
        try (Progress progress = console.progress("runs", count)) {
            progress.following(done::sum);
            report = new Fuzzer<>(job.scenario(), job.scheduler(), schedule.kinds()).run(count, done::increment);
        }
        Map<String, Object> keys = Json.heading(report.status(), report.network());
        keys.put("runs", report.runs());
        keys.put("excused", report.excused());
        String advice = report.failure().map(failure -> describe(failure, keys)).orElse("");
        console.print(() -> report + advice, () -> keys);
        report.failure().ifPresent(failure -> console.printCause(failure.outcome()));
        return ExitStatus.of(report.status());
    }

    private String describe(FuzzReport.Failure<?> failure, Map<String, Object> keys) {
        Trial<?> trial = failure.trial();
        String command = Reproduction.of(trial, scenario.algorithms.arguments());
        keys.put("reproduce", command);
        keys.put(
                "counterexample",
                failure.trace()
                        .map(steps -> Json.of(failure.outcome(), steps))
                        .orElseGet(() -> Json.of(failure.outcome())));
        if (trace != null && failure.trace().isPresent()) {
            failure.trace().get().write(trace);
        } else if (trace != null) {
            try (var writer = new TraceWriter(trace)) {
                Simulator.run(trial.scenario(), trial.scheduler(), writer);
            }
        }
        return "\n\nReproduce it with:\n  " + command;
    }
}
