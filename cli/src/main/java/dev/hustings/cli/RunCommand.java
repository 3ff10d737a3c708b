package dev.hustings.cli;

import dev.hustings.cli.history.HistoryWriter;
import dev.hustings.cli.options.ScenarioOptions;
import dev.hustings.cli.options.ScheduleOptions;
import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.cli.output.Progress;
import dev.hustings.cli.output.ReportOption;
import dev.hustings.cli.output.TraceAndReport;
import dev.hustings.engine.Observer;
import dev.hustings.files.Engine;
import dev.hustings.files.Job;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Result;
import dev.hustings.replay.TraceWriter;
import dev.hustings.report.ReportWriter;
import dev.hustings.simulator.Simulator;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description = "Run an algorithm or a scenario file once.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings run r1 --topology ring:1000 --dead random:1",
            "  hustings run dgs --topology ring:5 --ids 1,4,2,5,3 --json",
            "  hustings run r2 --topology ring:20 --set lower=5 --engine sim --seed 7",
            "  hustings run m1 --topology mesh:30 --dead random:2 --engine cluster --nodes 3",
            "  hustings run r1 --topology ring:8 --fault 'hold = 3-4, for = 20ms'"
        })
final class RunCommand implements Callable<Integer> {
    @Mixin
    ScenarioOptions scenario = new ScenarioOptions();

    @Option(names = "--engine", paramLabel = "NAME", description = "actors (default), sim or cluster.")
    @Nullable
    String engine;

    @Mixin
    ClusterOptions cluster = new ClusterOptions();

    @Mixin
    ScheduleOptions schedule = new ScheduleOptions();

    @Option(names = "--history", paramLabel = "FILE", description = "Write a group's history, for 'hustings audit'.")
    @Nullable
    Path history;

    @Option(names = "--steps", description = "Print each step.")
    boolean steps;

    @Option(names = "--twice", description = "First run twice in the simulator, and name the first step that differs.")
    boolean twice;

    @Mixin
    TraceAndReport files = new TraceAndReport();

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        Optional<ReportWriter> page = files.writer();
        Map<String, @Nullable String> keys = schedule.keys();
        keys.put("engine", cluster.engine(engine));
        Job<?> job = withDrawnFaults(scenario.job(keys));
        if (job.engine() != Engine.SIM && schedule.scheduler != null) {
            throw new BadInputException("--scheduler is for the simulator; real actors have no scheduler to choose");
        }
        Optional<Simulator.Divergence> divergence =
                twice ? Simulator.runTwice(job.scenario(), job.schedulerOrDefault()) : Optional.empty();
        if (divergence.isPresent()) {
            Map<String, Object> result =
                    Json.heading(Status.VIOLATED, job.scenario().network());
            result.put("divergence", divergence.get());
            console.print(divergence::get, () -> result);
            return ExitStatus.FAILED;
        }
        return console.print(
                job.engine() == Engine.ACTORS ? LocalDefaults.during(() -> run(job, page)) : run(job, page));
    }

    private <R extends Result> Job<R> withDrawnFaults(Job<R> job) {
        return schedule.drawn == null
                ? job
                : new Job<>(RandomFaults.addTo(job.scenario(), schedule.kinds()), job.engine(), job.scheduler());
    }

    private Outcome<?> run(Job<?> job, Optional<ReportWriter> page) {
        HistoryWriter historian = files.claim("--history", history)
                .map(file -> new HistoryWriter(file, job.scenario().network().algorithm()))
                .orElse(null);
        try (TraceWriter writer = files.trace().map(TraceWriter::new).orElse(null);
                Progress progress = console.progress("messages", -1)) {
            Observer observer = steps ? console.steps() : progress;
            observer = writer == null ? observer : observer.and(writer);
            observer = historian == null ? observer : observer.and(historian);
            Outcome<?> outcome =
                    ReportOption.watch(page, observer, all -> cluster.run(job, scenario.algorithms.jars, all));
            if (historian != null) {
                historian.write(outcome);
            }
            return outcome;
        }
    }
}
