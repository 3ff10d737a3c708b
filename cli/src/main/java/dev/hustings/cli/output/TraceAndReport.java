package dev.hustings.cli.output;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that save a run: the one that was asked for, or the failure that a search found. */
public final class TraceAndReport extends ReportOption {
    @Option(
            names = "--trace",
            paramLabel = "FILE",
            description = "Write a trace of the run, or of the failure found, that 'hustings replay' runs again.")
    @Nullable
    Path trace;

    /** The trace's file, if one is wanted. Ask before the work starts, because this refuses a file that will not do. */
    public Optional<Path> trace() {
        return claim("--trace", trace);
    }
}
