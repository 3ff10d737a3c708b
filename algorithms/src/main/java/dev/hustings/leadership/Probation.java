package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A restarted voter's doubt of its own store, which may be an old copy. It changes nothing and promises nothing until the
 * others have said how far they saw that store come: all of them, or a majority once its quarantine has given the rest
 * time to speak.
 *
 * @param vouchers the positions that know of nothing that it has forgotten
 * @param latest the latest charter that they have shown it
 */
record Probation(IntSet vouchers, Optional<Charter> latest) {
    static final Probation BEGUN = new Probation(IntSet.EMPTY, Optional.empty());

    Probation vouchedBy(int position, Optional<Charter> shown) {
        return new Probation(
                vouchers.with(position),
                Stream.concat(latest.stream(), shown.stream()).max(Comparator.comparing(Edition::of)));
    }

    boolean isPassed(Seats seats, boolean quarantined) {
        return vouchers.size() + 1 >= (quarantined ? seats.size() : seats.majority());
    }
}
