package dev.hustings.cli;

import dev.hustings.cli.options.ScenarioOptions;
import dev.hustings.cli.options.ScheduleOptions;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.cli.output.Progress;
import dev.hustings.cli.output.Reproduction;
import dev.hustings.cli.output.TraceAndReport;
import dev.hustings.files.Job;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.Text;
import dev.hustings.report.ReportWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.LongAdder;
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

    @Mixin
    TraceAndReport files = new TraceAndReport();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        int count = Text.count("--runs", runs, 1);
        Optional<ReportWriter> page = files.writer();
        Optional<Path> trace = files.trace();
        Job<?> job = scenario.job(schedule.keys());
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
        trace.ifPresent(file -> found.failure().ifPresent(failure -> failure.writeTrace(file)));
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

        String command = reproduction(failure);
        keys.put("reproduce", command);
        keys.put(
                "counterexample",
                failure.trace()
                        .map(steps -> Json.of(failure.outcome(), steps))
                        .orElseGet(() -> Json.of(failure.outcome())));

        return "\n\nReproduce it with:\n  " + command;
    }
}
