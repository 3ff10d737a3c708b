package dev.hustings.problem;

import dev.hustings.topology.Channel;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Watches the outputs of one run and feeds nothing back. Engines call it from one thread at a time, in an order that
 * respects cause and effect.
 */
public interface Judge<O, R extends Result> {
    /** Takes note of an output, and returns the safety property that it breaks, if any. */
    Optional<Violation> observe(int position, O output);

    /** The positions that have yet to reach the goal. Those that are {@code crashed} owe nothing. */
    IntStream waiting(IntPredicate crashed);

    /** Whether nobody is {@link #waiting}. An endless problem is asked at every output, and may have a quicker way. */
    default boolean isGoalMet(IntPredicate crashed) {
        return waiting(crashed).findAny().isEmpty();
    }

    R result();

    /**
     * Names the channels that stay cut, now that no planned fault is left, for a goal that each side can reach alone. A
     * replay is not told, so only the goal may depend on it, and no property.
     */
    default void setLastingCuts(Predicate<Channel> isCut) {}

    /** Judges safety properties that cost too much to judge at each output. It is called however a run ends. */
    default Optional<Violation> review(IntPredicate crashed) {
        return Optional.empty();
    }

    /** Judges the properties that only a finished run can break. */
    default Optional<Violation> conclude(IntPredicate crashed) {
        return Optional.empty();
    }
}
