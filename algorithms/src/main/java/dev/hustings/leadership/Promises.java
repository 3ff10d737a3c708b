package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.protocol.Timer;
import java.util.stream.IntStream;
import org.pcollections.HashTreePSet;
import org.pcollections.PSet;

/**
 * A voter's side of the others' leases.
 *
 * @param running the promises whose time is not up
 * @param healthy the positions that have one, and last said that a majority answers them
 * @param quarantined whether promises of an earlier life, which it has forgotten, may still be running
 * @param settled no promise is running to anyone who was deposed up to this epoch
 */
record Promises(PSet<Promise> running, IntSet healthy, boolean quarantined, long settled) {
    static final Promises FORGOTTEN = new Promises(HashTreePSet.empty(), IntSet.EMPTY, true, 0);

    /** Not to let a successor act while the tenant's lease may be valid. It runs as long as its timer. */
    record Promise(int position, Message.Tenant tenant) implements Timer {}

    Promises making(Promise promise) {
        return new Promises(running.plus(promise), healthy, quarantined, settled);
    }

    Promises ending(Promise promise) {
        var left = new Promises(running.minus(promise), healthy, quarantined, settled);
        return left.told(promise.position(), healthy.contains(promise.position()));
    }

    Promises told(int position, boolean supported) {
        boolean well = supported && running.stream().anyMatch(made -> made.position() == position);
        return new Promises(running, well ? healthy.with(position) : healthy.without(position), quarantined, settled);
    }

    Promises inQuarantine() {
        return new Promises(running, healthy, true, settled);
    }

    Promises outOfQuarantine() {
        return new Promises(running, healthy, false, settled);
    }

    Promises settling(Charter charter) {
        if (settled == charter.epoch()) {
            return this;
        }
        boolean bound = quarantined
                || running.stream().anyMatch(made -> made.tenant().session() < charter.sessionOf(made.position()));
        return bound ? this : new Promises(running, healthy, false, charter.epoch());
    }

    /** A voter that has only just started has had no time to hear anyone, and so accuses nobody. */
    IntSet suspects(Seats seats) {
        return quarantined || healthy.size() == seats.size() - 1
                ? IntSet.EMPTY
                : IntSet.of(IntStream.range(0, seats.size()))
                        .without(seats.me())
                        .minus(healthy);
    }
}
