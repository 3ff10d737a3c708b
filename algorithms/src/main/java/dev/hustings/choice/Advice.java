package dev.hustings.choice;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.input.BadInputException;

/** What the {@link Chooser} says. */
public sealed interface Advice {
    /** One sentence, for people. */
    String reason();

    /** The algorithm to use, with the settings that the situation calls for. */
    record Use(Algorithm<?> algorithm, String reason) implements Advice {}

    /** No election will do. The reason cites the theorem if none can exist, and says what would make one possible. */
    record None(String reason) implements Advice {}

    /** The algorithm to use, or a {@link BadInputException} with the reason why there is none. */
    default Use orElseThrow() {
        if (this instanceof Use use) {
            return use;
        }
        throw new BadInputException(reason());
    }
}
