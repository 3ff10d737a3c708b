package dev.hustings.leadership;

import dev.hustings.protocol.Self;
import java.util.Optional;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * What a voter saves. A store may also hold a bare {@link Memory}, which counts as having seen nobody.
 *
 * @param seen how far each other seated store is known to have come, by its identity
 */
record Ledger(Memory memory, PSortedMap<Long, Progress> seen) {
    static Ledger of(Memory memory) {
        return new Ledger(memory, TreePMap.empty());
    }

    static Optional<Ledger> savedBy(Self self) {
        return self.saved(Object.class).map(saved -> saved instanceof Memory bare ? of(bare) : (Ledger) saved);
    }
}
