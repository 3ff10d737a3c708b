package dev.hustings.engine;

import org.jspecify.annotations.Nullable;

/** Internal: what a processor keeps across a crash. */
public record Stable(int incarnation, @Nullable Object saved) {
    public static final Stable FRESH = new Stable(0, null);
}
