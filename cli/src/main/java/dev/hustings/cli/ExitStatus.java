package dev.hustings.cli;

import dev.hustings.checker.Verdict;
import dev.hustings.outcome.Status;

/** What the process returns. Scripts rely on these. */
final class ExitStatus {
    static final int SUCCESS = 0;
    static final int FAILED = 1;
    static final int BAD_INPUT = 2;
    static final int INCOMPLETE = 3;
    static final int INTERNAL_ERROR = 70;

    private ExitStatus() {}

    static int of(Status status) {
        return switch (status) {
            case COMPLETED -> SUCCESS;
            case STALLED, VIOLATED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
        };
    }

    static int of(Verdict.Kind verdict) {
        return switch (verdict) {
            case VERIFIED -> SUCCESS;
            case VIOLATED -> FAILED;
            case INCOMPLETE -> INCOMPLETE;
        };
    }
}
