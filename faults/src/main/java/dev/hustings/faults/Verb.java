package dev.hustings.faults;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.input.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a fault does. Its name is also its key in a scenario file. */
public enum Verb {
    DEAD(FaultKind.DEAD_LINK, "reports"),
    CUT(FaultKind.CUT, "reports", "for"),
    PARTITION(FaultKind.PARTITION, "reports", "for"),
    HEAL(null),
    HOLD(FaultKind.HOLD, "for"),
    RELEASE(null),
    LOSE(FaultKind.LOSS, "rate", "type", "for"),
    DELAY(FaultKind.DELAY, "by", "jitter", "rate", "type", "for"),
    DUPLICATE(FaultKind.DUPLICATION, "rate", "type", "for"),
    REORDER(FaultKind.REORDERING, "by", "rate", "type", "for"),
    ALTER(FaultKind.ALTERATION, "set", "rate", "type", "for"),
    SUSPECT(FaultKind.SUSPICION, "for"),
    TRUST(null),
    CRASH(FaultKind.CRASH, "for"),
    RESTART(FaultKind.RESTART),
    PAUSE(FaultKind.PAUSE, "for"),
    RESUME(null);

    private final @Nullable FaultKind kind;

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> options;

    Verb(@Nullable FaultKind kind, String... options) {
        this.kind = kind;
        this.options = List.of(options);
    }

    /** What it counts as against an algorithm's assumptions; nothing, if it ends a fault. */
    public Optional<FaultKind> kind() {
        return Optional.ofNullable(kind);
    }

    /** The keys that may go with it in a scenario file, besides a trigger. */
    public List<String> options() {
        return options;
    }

    public boolean actsOnProcessor() {
        return this == CRASH || this == RESTART || this == PAUSE || this == RESUME;
    }

    /** Whether it changes what processors suspect. Its links say who suspects whom, and carry on as before. */
    public boolean actsOnSuspicions() {
        return this == SUSPECT || this == TRUST;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
