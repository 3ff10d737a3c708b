package dev.hustings.replay;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.json.JsonMapper;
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
    private final JsonMapper mapper = TraceFormat.newMapper();
    private @Nullable JsonGenerator json;
    private @Nullable IOException failure;
    private long steps;

    /** Refuses a file that cannot be written. An existing file stays as it is until a run starts. */
    public TraceWriter(Path file) {
        UserFiles.requireWritable(file);
        this.file = file;
    }

    @Override
    public void started(Setup<?> setup, LongSupplier messages) {
        write(TraceFormat.Header.of(setup));
    }

    @Override
    public boolean wantsTrace() {
        return true;
    }

    @Override
    public void record(Entry entry) {
        if (entry instanceof Entry.Step step) {
            steps++;
            write(TraceFormat.Step.of(step));
        } else {
            write(TraceFormat.Fault.of((Entry.Injected) entry));
        }
    }

    @Override
    public void ended(Ending ending, Outcome<?> outcome) {
        write(TraceFormat.End.of(ending, steps, outcome.status()));
    }

    /** Reports a failure to write only now, so that a full disk is not mistaken for a fault of the protocol. */
    @Override
    public synchronized void close() {
        try {
            if (json != null) {
                json.close();
            }
            if (failure != null) {
                throw failure;
            }
        } catch (IOException e) {
            throw UserFiles.refusal(file, e);
        }
    }

    private synchronized void write(Object line) {
        if (failure != null) {
            return;
        }
        try {
            if (json == null) {
                json = mapper.createGenerator(Files.newOutputStream(file)).setRootValueSeparator(null);
            }
            mapper.writeValue(json, line);
            json.writeRaw('\n');
        } catch (IOException e) {
            failure = e;
        }
    }
}
