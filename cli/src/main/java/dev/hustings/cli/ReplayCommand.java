package dev.hustings.cli;

import dev.hustings.cli.options.AlgorithmOptions;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.Progress;
import dev.hustings.cli.output.ReportOption;
import dev.hustings.outcome.Outcome;
import dev.hustings.replay.TraceReader;
import dev.hustings.report.ReportWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Run a trace again, step for step, with the protocol's own code.",
        footerHeading = "%nExamples:%n",
        footer = {"  hustings run r1 --topology ring:8 --trace run.jsonl", "  hustings replay run.jsonl --steps"})
final class ReplayCommand implements Callable<Integer> {
    @Parameters(paramLabel = "TRACE", description = "A file that --trace wrote.")
    Path trace = Path.of("");

    @Option(names = "--steps", description = "Print each step.")
    boolean steps;

    @Mixin
    AlgorithmOptions algorithms = new AlgorithmOptions();

    @Mixin
    ReportOption report = new ReportOption();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        Optional<ReportWriter> page = report.writer();
        Outcome<?> outcome;
        try (Progress progress = console.progress("messages", -1)) {
            outcome = ReportOption.watch(
                    page,
                    steps ? console.steps() : progress,
                    observer -> TraceReader.replay(trace, algorithms.registry(), observer));
        }
        return console.print(outcome);
    }
}
