package dev.hustings.cli.sweeps;

import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.outcome.Status;
import dev.hustings.papers.Effort;
import dev.hustings.papers.Experiment;
import dev.hustings.papers.Findings;
import dev.hustings.sweep.SweepReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "reproduce",
        description = "Measure the papers' results again, and set each beside the figure that it should give.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings reproduce --out results",
            "  hustings reproduce r1 chordal --quick",
            "  hustings reproduce rings --thesis-samples --out results"
        })
public final class ReproduceCommand implements Callable<Integer> {
    private static final String TEXT = "papers.txt";
    private static final String JSON = "papers.json";

    @Parameters(
            paramLabel = "EXPERIMENT",
            description = "rings, r1, r2, m1, m2, chordal, consensus or optimistic (default: all, in a few minutes).")
    List<String> names = new ArrayList<>();

    @Option(names = "--quick", description = "Take far fewer samples, and judge no claim.")
    boolean quick;

    @Option(
            names = "--thesis-samples",
            description = "For rings, take the thesis's 100n rings a size. This takes hours.")
    boolean thesisSamples;

    @Option(names = "--seed", paramLabel = "N", description = "Fixes the result, on any number of cores (default 1).")
    String seed = "1";

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "Write the text, JSON, and a CSV and a plot of each there.")
    @Nullable
    Path out;

    @Mixin
    Console console = new Console();

    private final StringJoiner text = new StringJoiner("\n\n");

    @Override
    public Integer call() {
        if (quick && thesisSamples) {
            throw new BadInputException("--quick and --thesis-samples ask for opposite things; leave one out");
        }
        Effort effort = quick ? Effort.QUICK : thesisSamples ? Effort.THESIS : Effort.STANDARD;
        long fixed = Text.wholeNumber("--seed", seed);
        List<Experiment> experiments = experiments();
        ResultFolder folder = out == null ? null : new ResultFolder(out, files(experiments));
        Map<String, Object> results = new LinkedHashMap<>();
        Status status = Status.COMPLETED;
        try (var interruption = new Interruption()) {
            for (Experiment experiment : experiments) {
                List<Path> csv = folder == null ? List.of() : List.of(folder.file(experiment + ".csv"));
                SweepReport report = SweepMonitor.run(
                        experiment.sweep(effort).withSeed(fixed), experiment.toString(), console, interruption, csv);
                Map<String, Object> keys = report.facts();
                results.put(experiment.toString(), keys);
                if (report.status() != Status.COMPLETED) {
                    say(experiment + ": " + report);
                    status = status == Status.COMPLETED ? report.status() : status;
                    break;
                }
                Findings findings = experiment.findings(report);
                say(findings.describe(!quick));
                keys.put("claims", findings.claims());
                status = quick || findings.allHold() ? status : Status.VIOLATED;
                if (folder != null) {
                    findings.plot().write(folder.file(experiment + ".png"));
                }
            }
            conclude(status, fixed, results, folder);
        }
        return ExitStatus.of(status);
    }

    private void conclude(Status status, long fixed, Map<String, Object> results, @Nullable ResultFolder folder) {
        String verdict = status != Status.COMPLETED
                ? ""
                : quick ? "; too few samples to judge the claims" : "; every claim holds";
        String last = "reproduce: " + status + ", seed " + fixed + verdict;
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("version", SweepReport.VERSION);
        keys.put("outcome", status.toString());
        keys.put("seed", fixed);
        keys.put("judged", !quick);
        keys.put("experiments", results);
        console.print(() -> last, () -> keys);
        console.flush();
        if (folder != null) {
            folder.write(TEXT, text.add(last).toString());
            folder.write(JSON, Json.write(keys));
        }
    }

    /** Text appears experiment by experiment, and JSON at the end as one object. */
    private void say(String part) {
        text.add(part);
        if (!console.json) {
            console.print(() -> part + "\n", Map::of);
            console.flush();
        }
    }

    private List<Experiment> experiments() {
        List<Experiment> named = names.stream()
                .flatMap(name -> Text.items(name).stream())
                .map(name -> Names.find("experiment", name, Experiment.class))
                .distinct()
                .toList();
        return named.isEmpty() ? List.of(Experiment.values()) : named;
    }

    private static List<String> files(List<Experiment> experiments) {
        return Stream.concat(
                        Stream.of(TEXT, JSON),
                        experiments.stream().flatMap(experiment -> Stream.of(experiment + ".csv", experiment + ".png")))
                .toList();
    }
}
