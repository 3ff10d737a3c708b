package dev.hustings.cluster.host;

import dev.hustings.engine.Stable;
import java.util.Optional;

/** Keeps what a hosted processor saves. Calls come from one thread at a time, and may block. */
public interface Store {
    /** Keeps nothing: each start is a first start. */
    Store NONE = new Store() {
        @Override
        public Optional<Stable> load() {
            return Optional.empty();
        }

        @Override
        public void save(Stable stable) {}
    };

    /** What was last saved, or nothing if this processor has never run. */
    Optional<Stable> load();

    /** Returns once the value would survive a crash. If it throws, the host stops, and what followed is never sent. */
    void save(Stable stable);
}
