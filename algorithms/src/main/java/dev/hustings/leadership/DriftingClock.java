package dev.hustings.leadership;

import dev.hustings.protocol.Effects;
import java.time.Duration;

/**
 * A clock that starts from zero with its processor, and runs at a rate of its own.
 *
 * @param origin the engine's time when it started
 * @param rate its seconds for each of the engine's
 */
record DriftingClock(Duration origin, double rate) {
    /** As fast or as slow as {@code error} allows: leases are closest to overlapping at those ends. */
    static DriftingClock draw(double error, Effects<?, ?> effects) {
        return new DriftingClock(effects.now(), error == 0 ? 1 : effects.choose(2) == 0 ? 1 - error : 1 + error);
    }

    Duration readAt(Duration real) {
        return Duration.ofNanos((long) (real.minus(origin).toNanos() * rate));
    }

    /** The engine's time at which it shows this. */
    Duration realTime(Duration reading) {
        return origin.plusNanos((long) (reading.toNanos() / rate));
    }

    /** How long it really takes to advance this far. */
    Duration realSpan(Duration span) {
        return Duration.ofNanos((long) Math.ceil(span.toNanos() / rate));
    }
}
