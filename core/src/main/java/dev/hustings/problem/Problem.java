package dev.hustings.problem;

import java.util.Optional;

/**
 * A task such as election: the properties that every run must keep, and the goal it must reach.
 *
 * @param <O> the outputs that are judged
 * @param <R> what a run amounts to
 */
public interface Problem<O, R extends Result> {
    /** A fresh judge for one run. */
    Judge<O, R> judge(Lineup lineup);

    /** What a processor waits for, to end the sentence "3 processors wait to ...". */
    String goal();

    /** Why no protocol could reach the goal with this lineup, if none could. That counts as a broken assumption. */
    default Optional<String> obstacleIn(Lineup lineup) {
        return Optional.empty();
    }

    /**
     * Whether its judge's verdicts are the same in whatever order concurrent outputs reach it. Uniqueness of a leader is
     * such a property; mutual exclusion is not. Only then can the checker skip schedules, so it is far quicker.
     */
    default boolean ignoresOutputOrder() {
        return false;
    }

    /**
     * Whether its protocols go on for ever, so that a run ends as soon as its goal is met. Other runs go on until
     * nothing is left to happen, because a second leader can come late.
     */
    default boolean isEndless() {
        return false;
    }

    /**
     * Whether each processor must reach the goal in finitely many of its own steps, whatever the others do. The checker
     * then takes any endless schedule as a counterexample, fair or not.
     */
    default boolean isWaitFree() {
        return false;
    }
}
