package dev.hustings.chordal;

import dev.hustings.protocol.Declaration;
import org.jspecify.annotations.Nullable;

/**
 * The messages of Mans and Santoro's section 2.1. Members are as the sender sees them, and travel only with the warrior's
 * role. The first {@link NewStatus} on a link does the work of the paper's BRANCH.
 */
sealed interface Message {
    /** An attack, which citizens pass on to their warrior. It is also the attempt that finds a link dead. */
    record Request(Status status) implements Message {}

    /** A beaten warrior's answer, which retraces the attack. */
    record Surrender(int level, Members members) implements Message {}

    /** The winner's broadcast. The copy that is bound for the beaten warrior has the members of both kingdoms. */
    record NewStatus(Status status, @Nullable Members members) implements Message {}

    /** Makes a child the warrior. */
    record MoveWarrior(Members members) implements Message {}

    /** Makes the parent the warrior: no link leaves the kingdom from this subtree. */
    record Backtrack(Members members) implements Message {}

    record Termination(long king, Members members) implements Message, Declaration {}
}
