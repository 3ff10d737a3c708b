package dev.hustings.engine;

import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Violation;
import dev.hustings.trace.Entry;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** Watches one run, and feeds nothing back to its processors. Calls come from one thread at a time. */
public interface Observer {
    Observer NONE = new Observer() {};

    /** {@code messages} gives the number sent so far, and may be asked from any thread. */
    default void started(Setup<?> setup, LongSupplier messages) {}

    /** Called on the processor's own thread, so it must be quick. */
    default void output(int position, Object output) {}

    /** Whether to call {@link #record}. On actors this makes processors take their steps one at a time. */
    default boolean wantsTrace() {
        return false;
    }

    /** Whether recorded steps need their states. Describing those is most of the cost of a trace. */
    default boolean wantsStates() {
        return wantsTrace();
    }

    default void record(Entry entry) {}

    /**
     * The first property has broken. If a step broke it, this comes before that step's {@link #output} and
     * {@link #record}; otherwise, just before {@link #ended}.
     */
    default void violated(Violation violation) {}

    default void ended(Ending ending, Outcome<?> outcome) {}

    /** An observer that hands each entry of the trace to {@code sink}. */
    static Observer tracing(Consumer<Entry> sink) {
        return new Observer() {
            @Override
            public boolean wantsTrace() {
                return true;
            }

            @Override
            public void record(Entry entry) {
                sink.accept(entry);
            }
        };
    }

    /** An observer that tells this one first and then the other. */
    default Observer and(Observer second) {
        Observer first = this;
        return new Observer() {
            @Override
            public void started(Setup<?> setup, LongSupplier messages) {
                first.started(setup, messages);
                second.started(setup, messages);
            }

            @Override
            public void output(int position, Object output) {
                first.output(position, output);
                second.output(position, output);
            }

            @Override
            public boolean wantsTrace() {
                return first.wantsTrace() || second.wantsTrace();
            }

            @Override
            public boolean wantsStates() {
                return first.wantsStates() || second.wantsStates();
            }

            @Override
            public void record(Entry entry) {
                first.record(entry);
                second.record(entry);
            }

            @Override
            public void violated(Violation violation) {
                first.violated(violation);
                second.violated(violation);
            }

            @Override
            public void ended(Ending ending, Outcome<?> outcome) {
                first.ended(ending, outcome);
                second.ended(ending, outcome);
            }
        };
    }
}
