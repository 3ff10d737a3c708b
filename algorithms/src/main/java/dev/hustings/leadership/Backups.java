package dev.hustings.leadership;

import dev.hustings.layers.Seats;
import java.util.Optional;
import java.util.function.BinaryOperator;
import org.pcollections.PSortedMap;
import org.pcollections.PVector;
import org.pcollections.TreePMap;
import org.pcollections.TreePVector;

/**
 * The disk of a voter under test whose operator restores it. It comes back with the latest copy that a voter in every
 * majority has seen it pass, which is the hardest case that can be told from a plain restart.
 *
 * @param copies each save of the present store, oldest first
 * @param witnessed how far each other position has saved that it saw this store come
 */
record Backups(PVector<Ledger> copies, PSortedMap<Integer, Progress> witnessed) {
    static final Backups NONE = new Backups(TreePVector.empty(), TreePMap.empty());

    Backups saving(Ledger ledger) {
        Backups kept = isOf(ledger.memory().store()) ? this : NONE;
        return new Backups(kept.copies.plus(ledger), kept.witnessed);
    }

    Backups witnessedBy(int position, Message.Recollection word) {
        return isOf(word.store()) ? new Backups(copies, witnessed.plus(position, word.seen())) : this;
    }

    /** The last save, if no copy is old enough. */
    Optional<Ledger> restored(Seats seats) {
        BinaryOperator<Ledger> last = (earlier, later) -> later;
        return copies.stream()
                .filter(copy -> witnessesAgainst(copy) > seats.size() - seats.majority())
                .reduce(last)
                .or(() -> copies.stream().reduce(last));
    }

    private long witnessesAgainst(Ledger copy) {
        return witnessed.values().stream()
                .filter(Archive.of(copy).progress()::isBefore)
                .count();
    }

    private boolean isOf(long store) {
        return !copies.isEmpty() && copies.get(0).memory().store() == store;
    }
}
