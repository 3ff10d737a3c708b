package dev.hustings.chordal;

import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;

/** What a processor is to its kingdom. The paper's king is just the processor whose {@link Tree} has no parent. */
sealed interface Role {
    /** A warrior that has yet to choose its next move. */
    record Ready(Members members) implements Role {}

    /** A warrior whose request is out. If it was weaker no answer comes, and it waits to be attacked. */
    record Attacking(Members members) implements Role {}

    /** A warrior that has surrendered, and will be the warrior of both kingdoms once it has their status. */
    record Yielded() implements Role {}

    /**
     * Any processor but the warrior.
     *
     * @param toWarrior the branch that leads to the warrior
     * @param lateWin a kingdom that surrendered to this processor after it had itself surrendered
     */
    record Citizen(Port toWarrior, @Nullable Members lateWin) implements Role {}

    record Done() implements Role {}
}
