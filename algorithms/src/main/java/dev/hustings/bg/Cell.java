package dev.hustings.bg;

import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * A simulator's state.
 *
 * @param cursor the code on which it made its last move
 * @param slots one for each code
 * @param finished the codes whose slots hold an output
 */
record Cell<J, S, R>(int simulator, J input, int cursor, List<Slot<S>> slots, IntSet finished, Optional<R> output) {
    /** The code in whose doorway it is. It passes one before it does anything else, so there is at most one. */
    OptionalInt doorway() {
        return slots.get(cursor).isInDoorway() ? OptionalInt.of(cursor) : OptionalInt.empty();
    }

    /** In full, a cell would fill a page of a trace. */
    @Override
    public String toString() {
        return "(simulator " + simulator + ", steps agreed: " + Text.some(slots, slot -> Integer.toString(slot.step()))
                + output.map(left -> "; left with " + Values.describe(left)).orElseGet(this::openAgreements) + ")";
    }

    private String openAgreements() {
        List<Integer> open = new ArrayList<>();
        for (int code = 0; code < slots.size(); code++) {
            if (slots.get(code).agreement().isPresent()) {
                open.add(code);
            }
        }
        return open.isEmpty()
                ? ""
                : "; "
                        + Text.some(
                                open,
                                code -> "code " + code + " " + slots.get(code).stage());
    }
}
