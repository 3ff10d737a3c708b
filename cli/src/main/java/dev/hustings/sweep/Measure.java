package dev.hustings.sweep;

import dev.hustings.engine.Observer;
import dev.hustings.outcome.Outcome;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;

/**
 * A number that each completed run yields.
 *
 * @param meters makes the meter of one run, on the thread that will run it
 */
public record Measure(String name, Supplier<Meter> meters) {
    /** Messages without declarations, as the thesis counts them. This is the measure that is fitted. */
    public static final Measure MESSAGES = of(
            "messages",
            outcome -> outcome.traffic().messages() - outcome.traffic().declarations());

    public static final Measure DECLARATIONS =
            of("declarations", outcome -> outcome.traffic().declarations());

    /** The most messages that one processor sent and received. */
    public static final Measure MAX_PER_PROCESSOR =
            of("maxPerProcessor", outcome -> outcome.traffic().maxPerProcessor());

    /** Virtual time until the last step. */
    public static final Measure MILLIS =
            of("millis", outcome -> outcome.elapsed().toNanos() / 1e6);

    static final List<Measure> ALWAYS = List.of(MESSAGES, DECLARATIONS, MAX_PER_PROCESSOR, MILLIS);

    /** Watches one run, and is read at its end. */
    public record Meter(Observer observer, ToDoubleFunction<Outcome<?>> reading) {}

    /** A measure that needs only the outcome. */
    public static Measure of(String name, ToDoubleFunction<Outcome<?>> reading) {
        var meter = new Meter(Observer.NONE, reading);
        return new Measure(name, () -> meter);
    }
}
