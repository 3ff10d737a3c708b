package dev.hustings.checker;

import dev.hustings.topology.Channel;
import java.util.List;

/** One step of one processor, for one sequence of random choices. */
record Move(Local next, List<Act> acts, List<Integer> choices, boolean threw) {
    /** An effect that reaches beyond the processor. */
    sealed interface Act {}

    /** @param slot where in a state the receiver's lane is */
    record Send(Channel channel, Object message, Stimulus arrival, int slot) implements Act {}

    record Output(int position, Object value) implements Act {}
}
