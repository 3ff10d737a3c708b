package dev.hustings.cli.sweeps;

import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.ExitStatus;
import dev.hustings.cli.output.Json;
import dev.hustings.cli.output.Reproduction;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description = "Run algorithms many times at each of several sizes, and fit the mean number of messages.",
        sortOptions = false,
        abbreviateSynopsis = true,
        footerHeading = "%nExamples:%n",
        footer = {
            "  hustings sweep chang-roberts dgs peterson --sizes 50,100,200,400 --samples 1000",
            "  hustings sweep m1 --sizes 64..4096:x4 --dead 0,1,side-1 --samples 20 --out results",
            "  hustings sweep r2 --sizes 16..256 --vary lower=n,n/2,1 --plot r2.png"
        })
public final class SweepCommand implements Callable<Integer> {
    private static final String CSV = "sweep.csv";
    private static final String JSON = "sweep.json";
    private static final String TEXT = "sweep.txt";
    private static final String MEANS = "means.png";
    private static final String DEVIATIONS = "deviations.png";
    private static final List<String> FILES = List.of(CSV, JSON, TEXT, MEANS, DEVIATIONS);

    @Option(
            names = "--sizes",
            required = true,
            paramLabel = "SIZES",
            description = "Numbers of processors: 50,100,200, or a range: 50..400:50 in steps, 16..1024:x2 by a factor,"
                    + " 21..2400 for ten sizes. A mesh takes the nearest square.")
    String sizes = "";

    @Option(names = "--samples", paramLabel = "N", description = "Runs at each size (default 100), or a formula: 100n.")
    String samples = Integer.toString(Sweep.DEFAULT_SAMPLES);

    @Mixin
    SeriesOptions series = new SeriesOptions();

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Fixes the result, on any number of cores. Always reported.")
    @Nullable
    String seed;

    @Option(names = "--threads", paramLabel = "N", description = "How many runs at a time (default: one a core).")
    @Nullable
    String threads;

    @Option(names = "--no-fit", description = "Leave out the fit, which needs three sizes.")
    boolean noFit;

    @Option(names = "--csv", paramLabel = "FILE", description = "Write each row as soon as it is finished.")
    @Nullable
    Path csv;

    @Option(names = "--plot", paramLabel = "FILE.png", description = "Draw the means and their fits.")
    @Nullable
    Path plot;

    @Option(names = "--out", paramLabel = "FOLDER", description = "Write the table, CSV, JSON and plots there.")
    @Nullable
    Path out;

    @Mixin
    Console console = new Console();

    @Override
    public Integer call() {
        Sweep sweep = sweep();
        if (out == null) {
            return run(sweep, null);
        }
        // First, since the other files may lie in it.
        var folder = new ResultFolder(out, FILES);
        try {
            return run(sweep, folder);
        } finally {
            folder.removeIfUnused();
        }
    }

    private int run(Sweep sweep, @Nullable ResultFolder folder) {
        List<Path> csvFiles = new ArrayList<>();
        List<Path> outputs = new ArrayList<>();
        if (folder != null) {
            FILES.forEach(name -> outputs.add(folder.file(name)));
            csvFiles.add(folder.file(CSV));
        }
        if (csv != null) {
            UserFiles.requireWritable(csv);
            claim("--csv", csv, outputs);
            csvFiles.add(csv);
        }
        if (plot != null) {
            ResultFolder.requirePlottable(plot);
            claim("--plot", plot, outputs);
        }
        try (var interruption = new Interruption()) {
            SweepReport report = SweepMonitor.run(sweep, "sweep", console, interruption, csvFiles);
            Map<String, Object> keys = report.facts();
            String text = report
                    + report.failure().map(failure -> describe(failure, keys)).orElse("");
            console.print(() -> text, () -> keys);
            console.flush();
            report.failure().ifPresent(failure -> console.printCause(failure.outcome()));
            if (plot != null) {
                Plot.ofMeans(report).write(plot);
            }
            if (folder != null) {
                folder.write(TEXT, text);
                folder.write(JSON, Json.write(keys));
                Plot.ofMeans(report).write(folder.file(MEANS));
                Plot.ofDeviations(report).write(folder.file(DEVIATIONS));
            }
            return ExitStatus.of(report.status());
        }
    }

    /** Adds a file to the outputs, unless it is one of them under any name. */
    private static void claim(String option, Path file, List<Path> outputs) {
        try {
            for (Path other : outputs) {
                boolean bothExist = Files.exists(file) && Files.exists(other);
                if (bothExist
                        ? Files.isSameFile(file, other)
                        : inRealFolder(file).equals(inRealFolder(other))) {
                    throw new BadInputException(
                            file + ": the sweep already writes this file; give " + option + " another");
                }
            }
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
        outputs.add(file);
    }

    private static Path inRealFolder(Path file) throws IOException {
        return file.toAbsolutePath().resolveSibling("").toRealPath().resolve(file.getFileName());
    }

    private Sweep sweep() {
        Sweep sweep = Sweep.of(series.series())
                .over(Ranges.sizes(sizes))
                .withSamples(SizeFormula.count("--samples", samples, 1));
        sweep = seed == null ? sweep : sweep.withSeed(Text.wholeNumber("--seed", seed));
        sweep = threads == null ? sweep : sweep.withThreads(Text.count("--threads", threads, 1));
        return noFit ? sweep.withoutFit() : sweep;
    }

    private String describe(SweepReport.Failure failure, Map<String, Object> keys) {
        String command = Reproduction.of(failure.trial(), series.algorithms.arguments());
        keys.put("reproduce", command);
        keys.put("failure", Json.of(failure.outcome()));
        return "\n\nReproduce it with:\n  " + command;
    }
}
