package dev.hustings.leadership;

import dev.hustings.protocol.Input;

/** What an application asks of its voter. */
public sealed interface Request extends Input {
    /** Stand for this election whenever it is vacant, until {@link Resign}. */
    record Campaign(String election) implements Request {}

    /** Stop leading and standing. The next leader waits for no timeout. */
    record Resign(String election) implements Request {}

    /** Take part in a first formation, if there has been none. Position 0's {@code firstToken} counts. */
    record Form(long firstToken) implements Request {}

    /** Take back {@link Form}. A draft that it has endorsed already stays endorsed. */
    record Abstain() implements Request {}

    /** Apply for this position's seat. It vouches that the store which had the seat will never run again. */
    record Replace() implements Request {}

    /** Resign everything, and take no further step. */
    record Leave() implements Request {}

    /** Another cluster counts one of these voters as its own. End every term, stop, and have the other voters do so. */
    record Dissolve() implements Request {}
}
