package dev.hustings.engine;

import org.jspecify.annotations.Nullable;

/** Internal: what the processors of a run keep across crashes. Each touches only its own, from any thread. */
public final class Storage {
    private final int size;

    /** Most protocols never save, and pay nothing. */
    private volatile @Nullable Stable @Nullable [] kept;

    public Storage(int size) {
        this.size = size;
    }

    Stable of(int position) {
        @Nullable Stable[] all = kept;
        Stable stable = all == null ? null : all[position];
        return stable == null ? Stable.FRESH : stable;
    }

    void keep(int position, Stable stable) {
        @Nullable Stable[] all = kept;
        (all == null ? allocate() : all)[position] = stable;
    }

    private synchronized @Nullable Stable[] allocate() {
        if (kept == null) {
            kept = new Stable[size];
        }
        return kept;
    }
}
