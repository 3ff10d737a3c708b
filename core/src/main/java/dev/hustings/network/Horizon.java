package dev.hustings.network;

import dev.hustings.input.BadInputException;
import java.time.Duration;
import java.util.OptionalLong;

/**
 * Where a run that does not end by itself is given up as incomplete. Processors know nothing of it.
 *
 * @param time no timer fires later than this; a run without timers may take as long as it needs
 * @param messages the most messages; if absent, about ten times the algorithm's bound, or at least ten million for
 *     an algorithm that has timers or no bound
 */
public record Horizon(Duration time, OptionalLong messages) {
    public static final Horizon DEFAULT = new Horizon(Duration.ofMinutes(1), OptionalLong.empty());

    /** For a network that should run until it is stopped. */
    public static final Horizon NEVER = new Horizon(Duration.ofDays(36_500), OptionalLong.of(Long.MAX_VALUE));

    public Horizon {
        if (time.isNegative() || time.toDays() > 36_500 || messages.orElse(1) < 1) {
            throw new BadInputException("a horizon is a time from zero to 100 years, and at least one message");
        }
    }

    public Horizon withTime(Duration limit) {
        return new Horizon(limit, messages);
    }

    public Horizon withMessages(long limit) {
        return new Horizon(time, OptionalLong.of(limit));
    }
}
