package dev.hustings.cli;

import dev.hustings.files.Job;
import dev.hustings.files.UserFiles;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.input.Text;
import dev.hustings.replay.TraceWriter;
import dev.hustings.report.ReportWriter;
import dev.hustings.simulator.Simulator;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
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
    ReportOption report = new ReportOption();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        int count = Text.count("--runs", runs, 1);
        Optional<ReportWriter> page = report.writer();
        Job<?> job = scenario.job(schedule.keys());
        if (trace != null) {
            UserFiles.requireWritable(trace);
        }
        Fuzzer<?> fuzzer = new Fuzzer<>(job.scenario(), job.scheduler(), schedule.kinds());
        var done = new LongAdder();
        FuzzReport<?> found;
        try (Progress progress = console.progress("runs", count)) {
            progress.following(done::sum);
            found = fuzzer.run(count, done::increment);
        }
        Map<String, Object> keys = Json.heading(found.status(), found.network());
        keys.put("runs", found.runs());
        keys.put("excused", found.excused());
        keys.put("notes", found.notes());
        String advice = found.failure().map(failure -> describe(failure, keys)).orElse("");
        page.ifPresent(writer -> {
            found.failure().ifPresent(failure -> writer.note("reproduce", reproduction(failure)));
            writer.write(found, fuzzer);
        });
        console.print(() -> found + advice, () -> keys);
        found.failure().ifPresent(failure -> console.printCause(failure.outcome()));
        return ExitStatus.of(found.status());
    }

    private String reproduction(FuzzReport.Failure<?> failure) {
        return Reproduction.of(failure.trial(), scenario.algorithms.arguments());
    }

    private String describe(FuzzReport.Failure<?> failure, Map<String, Object> keys) {
        Trial<?> trial = failure.trial();
        String command = reproduction(failure);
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
