package dev.hustings.cli.sweeps;

import dev.hustings.cli.output.Console;
import dev.hustings.cli.output.Progress;
import dev.hustings.sweep.Monitor;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.RowWriter;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** Runs a sweep as the command line does: under a progress bar, until a signal, and with each row saved at once. */
final class SweepMonitor implements Monitor {
    private static final int BAR_STEPS = 1000;

    private final Sweep sweep;
    private final Progress progress;
    private final Interruption interruption;
    private final List<Path> csvFiles;
    private final List<RowWriter> writers = new ArrayList<>();

    private SweepMonitor(Sweep sweep, Progress progress, Interruption interruption, List<Path> csvFiles) {
        this.sweep = sweep;
        this.progress = progress;
        this.interruption = interruption;
        this.csvFiles = csvFiles;
    }

    static SweepReport run(Sweep sweep, String title, Console console, Interruption interruption, List<Path> csvFiles) {
        try (Progress progress = console.progress(title, BAR_STEPS)) {
            var monitor = new SweepMonitor(sweep, progress, interruption, csvFiles);
            try {
                return sweep.run(monitor);
            } finally {
                monitor.writers.forEach(RowWriter::close);
            }
        }
    }

    /** The files are opened only now, so that a sweep that is refused leaves earlier results alone. */
    @Override
    public void started(long total, LongSupplier done) {
        csvFiles.forEach(file -> writers.add(new RowWriter(file, sweep.seed(), sweep.measures())));
        progress.following(() -> (long) ((double) done.getAsLong() / total * BAR_STEPS));
    }

    @Override
    public void finished(Row row) {
        writers.forEach(writer -> writer.write(row));
    }

    @Override
    public boolean wantsToStop() {
        return interruption.hasCome();
    }
}
