package dev.hustings.trace;

import dev.hustings.algorithm.FaultKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One line of a trace. Values in it are {@link Values#describe described}, not kept. */
public sealed interface Entry {
    /** When it happened, from the start of the run. */
    long nanos();

    /** The event that a step handles. */
    enum Cause {
        START,
        RECEIVE,
        SEND_FAILED,
        TIMER,
        SUSPICIONS,
        INPUT,
        CRASH,
        RESTART
    }

    /**
     * One step of one processor.
     *
     * @param port where a message arrived or failed; otherwise -1
     * @param subject the message, timer, suspicions or input; otherwise empty
     * @param choices the random numbers that it drew
     * @param state the state that it left behind; empty if no observer wants states
     */
    record Step(
            long nanos,
            int position,
            Cause cause,
            int port,
            String subject,
            List<Integer> choices,
            List<Send> sends,
            List<String> outputs,
            String state)
            implements Entry {}

    /**
     * A message that was sent, and what its link did with it.
     *
     * @param copies how many go on their way: 0 if it was lost or failed, 2 if it was duplicated
     * @param failed whether the link reported a failed send
     * @param arrivesAs the message after any alteration
     * @param changes for an altered message, the new value of each changed field, by its path
     */
    record Send(int port, String message, int copies, boolean failed, String arrivesAs, Map<String, String> changes) {}

    /**
     * A fault, or the end of one, has taken effect.
     *
     * @param kind what it counts as against the algorithm's assumptions, if anything
     */
    record Injected(long nanos, String fault, Optional<FaultKind> kind) implements Entry {}
}
