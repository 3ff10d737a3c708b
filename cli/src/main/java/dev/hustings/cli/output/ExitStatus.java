package dev.hustings.cli.output;

import dev.hustings.checker.Verdict;
import dev.hustings.outcome.Status;

/** What the process returns. Scripts rely on these. */
public final class ExitStatus {
    public static final int SUCCESS = 0;
    public static final int FAILED = 1;
    public static final int BAD_INPUT = 2;
    public static final int INCOMPLETE = 3;
    public static final int INTERNAL_ERROR = 70;

    private ExitStatus() {}

    public static int of(Status status) {
        return switch (status) {
            case COMPLETED -> SUCCESS;
            case STALLED, VIOLATED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
        };
    }

    public static int of(Verdict.Kind verdict) {
        return switch (verdict) {
            case VERIFIED -> SUCCESS;
            case VIOLATED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
        };
    }
}
