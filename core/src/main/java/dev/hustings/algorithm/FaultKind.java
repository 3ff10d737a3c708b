package dev.hustings.algorithm;

/** The kinds of fault that an algorithm may or may not tolerate. */
public enum FaultKind {
    /** A link that is dead both ways from the start. */
    DEAD_LINK("dead links"),
    /** A link that stops working in mid-run or in one direction, or starts working again. */
    CUT("cut links"),
    PARTITION("partitions"),
    /** Messages that wait on a link until it is released. */
    HOLD("held links"),
    LOSS("lost messages"),
    DELAY("delayed messages"),
    DUPLICATION("duplicated messages"),
    REORDERING("reordered messages"),
    ALTERATION("altered messages"),
    CRASH("crashes"),
    PAUSE("pauses"),
    RESTART("restarts"),
    /** A processor is told that a neighbour has crashed, whether or not it has. */
    SUSPICION("false suspicions"),
    /** The crash of a server that the algorithm brings, such as a replica of a shared memory. */
    SERVER_CRASH("crashed servers");

    private final String plural;

    FaultKind(String plural) {
        this.plural = plural;
    }

    /** "dead links", "crashes". */
    public String plural() {
        return plural;
    }

    /** Whether the fault only makes things slow, which an algorithm that trusts no timeout cannot notice. */
    public boolean onlySlows() {
        return this == HOLD || this == DELAY || this == PAUSE;
    }
}
