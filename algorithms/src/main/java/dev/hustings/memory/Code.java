package dev.hustings.memory;

import java.util.Optional;
import java.util.function.Function;

/**
 * A protocol for snapshot memory. Each process owns one cell, and loops: it writes its whole state, takes an atomic
 * snapshot of all cells, and works out its next state. It stops once it has written a state that has an output, and its
 * cell stays readable.
 *
 * <p>The methods are pure functions, and states are immutable values with {@code equals}, such as records.
 *
 * @param <I> a process's input
 * @param <S> its state, which is what its cell holds
 * @param <O> its output
 */
public interface Code<I, S, O> {
    /** The first state that a process writes. Processes are numbered from 0. */
    S start(int process, I input);

    /** The state that follows a snapshot. To wait, return the same state: the process sleeps until a cell changes. */
    S next(S state, View<S> view);

    /** The output, if the process has finished in this state. */
    Optional<O> output(S state);

    /**
     * Whether a process that waits in one state should look again when another's cell has changed to this one. Saying
     * no to writes that cannot end the wait only saves messages.
     */
    default boolean concerns(S waiting, S written) {
        return true;
    }

    /**
     * A number such that this write {@linkplain #concerns concerns} only processes below it. Where many wait for a few,
     * it saves asking each of them at each write.
     */
    default int audience(S written) {
        return Integer.MAX_VALUE;
    }

    /** The same protocol, with each output passed through a pure function. */
    default <R> Code<I, S, R> mapOutput(Function<? super O, ? extends R> change) {
        return new MappedCode<>(this, change);
    }
}
