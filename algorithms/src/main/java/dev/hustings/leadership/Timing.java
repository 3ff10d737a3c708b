package dev.hustings.leadership;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.problem.Result;
import java.time.Duration;

/**
 * The times on which all voters must agree.
 *
 * @param heartbeat how often each voter asks the others to renew its lease
 * @param lease how long after asking, by its own clock, a voter may lead on a majority's answers
 * @param margin the least time between the end of a lease that ran out and the start of the next leader's
 * @param drift the most by which any clock runs fast or slow, as a share of real time
 */
public record Timing(Duration heartbeat, Duration lease, Duration margin, double drift) {
    private static final Duration LONGEST = Duration.ofHours(1);

    public static final Timing DEFAULT =
            new Timing(Duration.ofMillis(100), Duration.ofMillis(750), Duration.ofMillis(50), 0.01);

    public Timing {
        if (heartbeat.compareTo(Duration.ofMillis(1)) < 0) {
            throw new BadInputException("heartbeat must be at least 1ms, not " + Durations.format(heartbeat));
        }
        if (lease.compareTo(LONGEST) > 0 || margin.compareTo(LONGEST) > 0 || margin.isNegative()) {
            throw new BadInputException("lease and margin must be from zero to an hour");
        }
        if (lease.compareTo(heartbeat.multipliedBy(2)) < 0) {
            throw new BadInputException("lease must be at least two heartbeats, or it runs out between renewals; but"
                    + " lease=" + Durations.format(lease) + " and heartbeat=" + Durations.format(heartbeat));
        }
        requireDrift("drift", drift);
    }

    /** How long a voter stands by its answer, by its own clock: even a fast one outlasts a lease on a slow one. */
    public Duration promise() {
        return Duration.ofNanos((long) Math.ceil((lease.toNanos() / (1 - drift) + margin.toNanos()) * (1 + drift)));
    }

    static double requireDrift(String name, double share) {
        if (!(share >= 0 && share <= 0.5)) {
            throw new BadInputException(name + " must be a share from 0 to 50%, not " + share);
        }
        return share;
    }

    static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
        return algorithm
                .option("heartbeat", "how often leases are renewed (default 100ms)")
                .option("lease", "how long a renewal lets a leader act (default 750ms)")
                .option("margin", "the gap between a lease that ran out and the next (default 50ms)")
                .option("drift", "the most that clocks are assumed to run fast or slow (default 1%)");
    }

    static Timing from(Knowledge known) {
        return new Timing(
                known.time("heartbeat", DEFAULT.heartbeat),
                known.time("lease", DEFAULT.lease),
                known.time("margin", DEFAULT.margin),
                known.text("drift").map(typed -> Text.share("drift", typed)).orElse(DEFAULT.drift));
    }

    <R extends Result> Algorithm<R> setOn(Algorithm<R> algorithm) {
        return algorithm
                .with("heartbeat", Durations.format(heartbeat))
                .with("lease", Durations.format(lease))
                .with("margin", Durations.format(margin))
                .with("drift", drift);
    }
}
