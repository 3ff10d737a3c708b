package dev.hustings.algorithm;

import dev.hustings.protocol.Grant;
import dev.hustings.topology.Shape;
import java.util.Set;
import java.util.function.Function;

/**
 * What an algorithm takes for granted.
 *
 * @param knowledge in words, what each processor knows besides its own id and ports
 * @param faults in words, the faults that it tolerates
 * @param tolerance the faults under which it keeps its properties and reaches its goal
 * @param safeUnder further faults, under which it keeps its properties but may stall
 * @param detectsFailedSends whether a send on a dead link is reported to the sender; otherwise the link is silent
 * @param runsUntilStopped whether it serves an application, so that a network of it has no horizon unless given one
 */
public record Assumptions(
        Shape shape,
        String knowledge,
        Set<Grant> grants,
        String faults,
        Function<Knowledge, Tolerance> tolerance,
        Set<FaultKind> safeUnder,
        boolean detectsFailedSends,
        Timing timing,
        boolean runsUntilStopped) {

    /** What an algorithm does with timers. */
    public enum Timing {
        /** It sets none. */
        NO_TIMERS,
        /** It is right whenever they fire. */
        UNTRUSTED_TIMERS,
        /** It is right only if messages are much quicker than its timeouts. */
        TRUSTED_TIMEOUTS
    }
}
