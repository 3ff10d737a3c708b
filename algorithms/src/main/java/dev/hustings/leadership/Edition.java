package dev.hustings.leadership;

import dev.hustings.random.Dice;
import java.util.Comparator;

/**
 * Names a charter. Two of one epoch differ only if a store was rolled back unseen; the digest then picks the one that all
 * go on with. Stores keep each other's digests, so a new formula would make voters take their own stores for old copies.
 */
record Edition(long epoch, long digest) implements Comparable<Edition> {
    /** Of a store that has no charter. */
    static final Edition NONE = new Edition(-1, 0);

    private static final Comparator<Edition> ORDER =
            Comparator.comparingLong(Edition::epoch).thenComparingLong(Edition::digest);

    static Edition of(Charter charter) {
        long digest = charter.origin();
        for (Charter.Seat seat : charter.seats()) {
            digest = Dice.mix(Dice.mix(digest, seat.store()), seat.session());
        }
        for (var entry : charter.terms().entrySet()) {
            Charter.Term term = entry.getValue();
            digest = Dice.mix(Dice.mix(Dice.mix(digest, entry.getKey().hashCode()), term.holder()), term.token());
        }
        return new Edition(charter.epoch(), digest);
    }

    boolean isBefore(Edition other) {
        return compareTo(other) < 0;
    }

    @Override
    public int compareTo(Edition other) {
        return ORDER.compare(this, other);
    }
}
