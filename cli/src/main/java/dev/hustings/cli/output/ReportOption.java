package dev.hustings.cli.output;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Observer;
import dev.hustings.files.UserFiles;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.report.ReportWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The option that asks for a report. */
public class ReportOption {
    @Option(names = "--report", paramLabel = "FILE", description = "Write an HTML page that shows and plays the run.")
    @Nullable
    Path file;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** The writer, if a report is wanted. Ask before the work starts, because this refuses a file that will not do. */
    public Optional<ReportWriter> writer() {
        return claim("--report", file).map(ReportWriter::new);
    }

    /** The file that this option names, unless it cannot be written or the command has it for something else. */
    public Optional<Path> claim(String name, @Nullable Path output) {
        if (output == null) {
            return Optional.empty();
        }
        for (ArgSpec argument : requireNonNull(command).args()) {
            boolean own = argument instanceof OptionSpec option
                    && option.longestName().equals(name);
            if (!own && names(argument.getValue(), output)) {
                throw new BadInputException(output + ": the command already uses this file; give " + name + " another");
            }
        }
        UserFiles.requireWritable(output);
        return Optional.of(output);
    }

    /** Makes a run with this observer, and reports it if that is wanted. */
    public static Outcome<?> watch(
            Optional<ReportWriter> writer, Observer observer, Function<Observer, Outcome<?>> run) {
        if (writer.isEmpty()) {
            return run.apply(observer);
        }
        Outcome<?> outcome = run.apply(observer.and(writer.get()));
        writer.get().write(outcome);
        return outcome;
    }

    /** Scenario and topology files are given as text, which need not be a path at all. */
    private static boolean names(@Nullable Object value, Path file) {
        try {
            if (value instanceof Path path) {
                return path.toAbsolutePath()
                                .normalize()
                                .equals(file.toAbsolutePath().normalize())
                        || Files.isSameFile(path, file);
            }
            return value instanceof String text && Files.exists(file) && Files.isSameFile(Path.of(text), file);
        } catch (IOException | InvalidPathException notAFile) {
            return false;
        }
    }
}
