package dev.hustings.mesh;

/** A phase of M1's second or third stage. Later stages, and then later phases, rank higher. */
sealed interface Rank permits Compete, PostWrapAround {
    int stage();

    /** From 1 in each stage. */
    int phase();

    /** The next phase of the same stage. */
    Rank next();

    /** What this member of a segment marks off. The head is member 0, and member t is at the top. */
    Track track(int t, int member);

    default boolean isAbove(Rank other) {
        return stage() != other.stage() ? stage() > other.stage() : phase() > other.phase();
    }
}
