package dev.hustings.algorithm;

import java.util.HashMap;
import java.util.Map;

/** How many faults of each kind an algorithm survives. For crashes, that is how many processors. Immutable. */
public record Tolerance(Map<FaultKind, Integer> limits) {
    public static final int UNLIMITED = Integer.MAX_VALUE;
    public static final Tolerance NONE = new Tolerance(Map.of());

    public Tolerance {
        limits = Map.copyOf(limits);
    }

    public static Tolerance upTo(int limit, FaultKind kind) {
        return NONE.andUpTo(limit, kind);
    }

    public static Tolerance any(FaultKind... kinds) {
        return NONE.andAny(kinds);
    }

    public Tolerance andUpTo(int limit, FaultKind kind) {
        Map<FaultKind, Integer> more = new HashMap<>(limits);
        more.put(kind, limit);
        return new Tolerance(more);
    }

    public Tolerance andAny(FaultKind... kinds) {
        Tolerance tolerance = this;
        for (FaultKind kind : kinds) {
            tolerance = tolerance.andUpTo(UNLIMITED, kind);
        }
        return tolerance;
    }

    public int limit(FaultKind kind) {
        return limits.getOrDefault(kind, 0);
    }
}
