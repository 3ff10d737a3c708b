package dev.hustings.problem;

/** A broken property, and how it was broken. */
public record Violation(String property, String detail) {
    /** The property that a protocol breaks by throwing. */
    public static final String NO_EXCEPTION = "no exception";

    /** The property that a run breaks by sending more than its algorithm's bound. */
    public static final String MESSAGE_BOUND = "message bound";

    /** The property that a livelock breaks. */
    public static final String PROGRESS = "progress";

    @Override
    public String toString() {
        return property + ": " + detail;
    }
}
