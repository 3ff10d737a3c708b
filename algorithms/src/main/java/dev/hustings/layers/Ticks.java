package dev.hustings.layers;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Protocol;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Internal: the setting {@code ticks} of a group protocol. Without ticks nothing repeats, so a check is finite. */
public final class Ticks {
    private Ticks() {}

    /** Declares {@code tick} and {@code timeout} too. */
    public static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
        return FailureDetector.Timeouts.declare(algorithm)
                .option("ticks", "on (default), or off: no retransmission and no detector, which keeps a check finite")
                .whenChecked("ticks", "off");
    }

    /** The time between ticks, unless they are off. */
    public static Optional<Duration> period(Knowledge known) {
        return Optional.of(FailureDetector.Timeouts.from(known).period()).filter(period -> Switch.isOn(known, "ticks"));
    }

    /** The protocol with its failure detector, which without ticks passes on only injected suspicions. */
    public static <S, M, O> FailureDetector<S, M, O> detecting(
            Protocol<S, M, O> member, FailureDetector.Watch<S> watch, Knowledge known) {
        return FailureDetector.around(
                member,
                FailureDetector.Timeouts.from(known),
                period(known).isPresent() ? watch : (state, self) -> List.of());
    }
}
