package dev.hustings.engine;

import java.util.List;

/**
 * Why an engine stopped, which with the steps taken decides the outcome.
 *
 * @param note for people: which limit was reached, or which steps repeat
 * @param held how many messages links still kept back
 * @param leftovers the holds and pauses that were never lifted
 * @param unused the planned faults that never took effect, which may be mistakes
 */
public record Ending(Reason reason, String note, long held, List<String> leftovers, List<String> unused) {
    public static final Ending AT_REST = new Ending(Reason.AT_REST, "", 0, List.of(), List.of());

    public enum Reason {
        /** Nothing was left to happen. */
        AT_REST,
        /** A protocol that never ends by itself met its goal. */
        GOAL_MET,
        /** The checker found steps that can repeat for ever. */
        LIVELOCK,
        /** The run was given up, or had already failed. */
        CUT_SHORT
    }

    public Ending because(Reason changed, String why) {
        return new Ending(changed, why, held, leftovers, unused);
    }
}
