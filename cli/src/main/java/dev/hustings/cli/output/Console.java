package dev.hustings.cli.output;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Narration;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** Where a command's result goes, and in which form. */
public final class Console {
    /** Java cannot ask whether standard error is a terminal, or how wide, so the launcher does. */
    private static final int TERMINAL_COLUMNS = Integer.getInteger("hustings.columns", 0);

    @Option(names = "--json", description = "Print one JSON object in place of the text.")
    public boolean json;

    @Spec(Spec.Target.MIXEE)
    @Nullable
    CommandSpec command;

    /** Prints one of the two forms of a result. */
    public void print(Supplier<Object> text, Supplier<Map<String, Object>> keys) {
        out().println(json ? Json.write(keys.get()) : text.get());
    }

    /** Prints an outcome, with the stack of whatever its protocol threw, and returns the exit status. */
    public int print(Outcome<?> outcome) {
        print(() -> outcome, () -> Json.of(outcome));
        printCause(outcome);
        return ExitStatus.of(outcome.status());
    }

    public void printCause(Outcome<?> outcome) {
        out().flush();
        if (outcome.status() == Status.VIOLATED) {
            outcome.diagnosis().cause().ifPresent(cause -> cause.printStackTrace(err()));
        }
    }

    /** Sends on what has been printed, for a command that goes on working or may be ended by a signal. */
    public void flush() {
        out().flush();
    }

    /** Tells each step as it is taken. With JSON the steps go to standard error, so that the output stays one object. */
    public Observer steps() {
        PrintWriter writer = json ? err() : out();
        return new Observer() {
            private @Nullable Narration narration;
            private long number = 1;

            @Override
            public void started(Setup<?> setup, LongSupplier messages) {
                narration = new Narration(setup.lineup());
            }

            @Override
            public boolean wantsTrace() {
                return true;
            }

            @Override
            public boolean wantsStates() {
                return false;
            }

            @Override
            public void record(Entry entry) {
                requireNonNull(narration).lines(List.of(entry), number).forEach(writer::println);
                number += entry instanceof Entry.Step ? 1 : 0;
            }
        };
    }

    /** A bar for a job that counts up to {@code total}, or without end if that is negative. */
    public Progress progress(String unit, long total) {
        return new Progress(unit, total, err(), TERMINAL_COLUMNS);
    }

    private PrintWriter out() {
        return requireNonNull(command).commandLine().getOut();
    }

    private PrintWriter err() {
        return requireNonNull(command).commandLine().getErr();
    }
}
