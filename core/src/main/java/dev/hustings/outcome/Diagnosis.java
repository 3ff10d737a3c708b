package dev.hustings.outcome;

import dev.hustings.problem.Violation;
import java.util.List;
import java.util.Optional;

/**
 * Why a run ended as it did.
 *
 * @param violation the first property that was broken
 * @param cause what the protocol threw
 * @param details who waits for what, which limit was reached, and which planned faults never took effect
 * @param brokenAssumptions what the faults or the knowledge did that the algorithm does not allow; a run can complete
 *     in spite of them
 */
public record Diagnosis(
        Optional<Violation> violation,
        Optional<Throwable> cause,
        List<String> details,
        List<String> brokenAssumptions) {}
