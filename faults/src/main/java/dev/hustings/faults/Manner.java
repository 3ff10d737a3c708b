package dev.hustings.faults;

import dev.hustings.input.BadInputException;
import dev.hustings.trace.Changes;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * The particulars of a fault. Each {@link Verb} reads only its own.
 *
 * @param rate the share of the filtered messages that it strikes
 * @param by the delay, or the longest that a reordered message is kept back
 * @param jitter the most that is added to a delay, at random
 * @param reports whether a send on the severed link is reported as failed; if absent, as the algorithm's model has it
 */
public record Manner(
        double rate,
        Filter filter,
        Duration by,
        Duration jitter,
        Optional<Boolean> reports,
        UnaryOperator<Object> alteration) {

    public static final Manner PLAIN =
            new Manner(1, Filter.any(), Duration.ZERO, Duration.ZERO, Optional.empty(), UnaryOperator.identity());

    public Manner {
        if (!(rate >= 0 && rate <= 1)) {
            throw new BadInputException("a rate is a share from 0 to 1, such as 0.1 or 10%, not " + rate);
        }
        requireSpan("a delay", by);
        requireSpan("a jitter", jitter);
    }

    /** An alteration that sets fields of a record by name. */
    public record FieldChanges(Map<String, String> values) implements UnaryOperator<Object> {
        @Override
        public Object apply(Object message) {
            return Changes.apply(message, values);
        }
    }

    Manner striking(double share, Filter those) {
        return new Manner(share, those, by, jitter, reports, alteration);
    }

    Manner timed(Duration delay, Duration spread) {
        return new Manner(rate, filter, delay, spread, reports, alteration);
    }

    Manner reporting(boolean report) {
        return new Manner(rate, filter, by, jitter, Optional.of(report), alteration);
    }

    Manner altering(UnaryOperator<Object> change) {
        return new Manner(rate, filter, by, jitter, reports, change);
    }

    static void requireSpan(String what, Duration span) {
        if (span.isNegative() || span.toDays() > 365) {
            throw new BadInputException(what + " must be from zero to a year");
        }
    }
}
