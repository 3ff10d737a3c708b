package dev.hustings.replay;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.files.UserFiles;
import dev.hustings.outcome.Outcome;
import dev.hustings.trace.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Streams a run to a file as JSON Lines. Give it to an engine as its observer, and close it after the run. */
public final class TraceWriter implements Observer, AutoCloseable {
    private final Path file;
    private @Nullable LineWriter lines;
    private @Nullable IOException failure;
    private long steps;

    /** Refuses a file that cannot be written. An existing file stays as it is until a run starts. */
    public TraceWriter(Path file) {
        UserFiles.requireWritable(file);
        this.file = file;
    }

    @Override
    public void started(Setup<?> setup, LongSupplier messages) {
        write(out -> out.header(setup));
    }

    @Override
    public boolean wantsTrace() {
        return true;
    }

    @Override
    public void record(Entry entry) {
        if (entry instanceof Entry.Step step) {
            steps++;
            write(out -> out.step(step));
        } else {
            write(out -> out.fault((Entry.Injected) entry));
        }
    }

    @Override
    public void ended(Ending ending, Outcome<?> outcome) {
        write(out -> out.end(ending, steps, outcome.status()));
    }

    /** Reports a failure to write only now, so that a full disk is not mistaken for a fault of the protocol. */
    @Override
    public synchronized void close() {
        try {
            if (lines != null) {
                lines.close();
            }
            if (failure != null) {
                throw failure;
            }
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private interface Line {
        void writeTo(LineWriter out) throws IOException;
    }

    private synchronized void write(Line line) {
        if (failure != null) {
            return;
        }
        try {
            if (lines == null) {
                lines = new LineWriter(Files.newOutputStream(file));
            }
            line.writeTo(lines);
        } catch (IOException e) {
            failure = e;
        }
    }
}
