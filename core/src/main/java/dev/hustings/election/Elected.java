package dev.hustings.election;

import dev.hustings.problem.Result;

/** A result that includes an election, perhaps with more that its processors learnt. */
public interface Elected extends Result {
    ElectionResult election();
}
