package dev.hustings.leadership;

import dev.hustings.protocol.Effects;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * A voter's store while it runs. Its own memory is saved at once. What it sees of the others' stores waits for the next
 * save or tick, so that it costs a failover no write.
 *
 * @param edition that of its charter
 * @param unsaved whether it has seen more than it has saved
 */
record Archive(Memory memory, Edition edition, PSortedMap<Long, Progress> seen, boolean unsaved) {
    static Archive of(Ledger ledger) {
        return new Archive(ledger.memory(), editionOf(ledger.memory()), ledger.seen(), false);
    }

    long store() {
        return memory.store();
    }

    boolean hasCharter() {
        return memory.charter().isPresent();
    }

    Charter charter() {
        return memory.charter().orElseThrow();
    }

    Progress progress() {
        return Progress.of(edition, memory.ballot());
    }

    /** Whether the charter is of this cluster, and later than its own. */
    boolean lags(Charter news) {
        return !hasCharter() || (news.origin() == charter().origin() && edition.isBefore(Edition.of(news)));
    }

    Progress lastSeen(long store) {
        return seen.getOrDefault(store, Progress.NONE);
    }

    Archive seeing(long store, Progress progress) {
        return lastSeen(store).isBefore(progress)
                ? new Archive(memory, edition, seen.plus(store, progress), true)
                : this;
    }

    Archive saving(Memory changed, Effects<?, ?> effects) {
        Archive saved = changed.charter().equals(memory.charter())
                ? new Archive(changed, edition, seen, false)
                : new Archive(
                        changed,
                        editionOf(changed),
                        changed.charter().map(this::seenUnder).orElse(seen),
                        false);
        effects.save(new Ledger(changed, saved.seen));
        return saved;
    }

    Archive savingWhatItSaw(Effects<?, ?> effects) {
        return unsaved ? saving(memory, effects) : this;
    }

    /** Stores that have lost their seats no longer matter, nor do votes on what has been decided. */
    private PSortedMap<Long, Progress> seenUnder(Charter next) {
        PSortedMap<Long, Progress> kept = TreePMap.empty();
        for (var entry : seen.entrySet()) {
            Progress last = entry.getValue();
            if (next.seats(entry.getKey())) {
                kept = kept.plus(
                        entry.getKey(), last.edition().epoch() < next.epoch() ? new Progress(last.edition(), 0) : last);
            }
        }
        return kept;
    }

    private static Edition editionOf(Memory memory) {
        return memory.charter().map(Edition::of).orElse(Edition.NONE);
    }
}
