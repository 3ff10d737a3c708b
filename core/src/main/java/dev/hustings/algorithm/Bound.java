package dev.hustings.algorithm;

import dev.hustings.problem.Lineup;

/**
 * The most messages that an algorithm sends within its assumptions, declarations included. A run that sends more is
 * violated.
 *
 * @param formula for people, such as "n(n+1)/2 + n"
 */
public record Bound(String formula, Limit limit) {
    /** Works the bound out for one run. */
    @FunctionalInterface
    public interface Limit {
        long messages(Knowledge knowledge, Lineup lineup);
    }
}
