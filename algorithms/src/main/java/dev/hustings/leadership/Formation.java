package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * A voter's knowledge of stores without seats. In a first formation, position 0 drafts a charter that seats the stores
 * it has heard from, and each store endorses the first draft that it sees, and never another. A draft that every
 * position endorses is the charter, so a second could be founded only after every store was wiped.
 *
 * @param firstToken present if it may take part in a formation
 * @param applies whether it asks for the seat at its position
 * @param heard each position's latest word, since the last charter
 */
record Formation(OptionalLong firstToken, boolean applies, PSortedMap<Integer, Message.Hello> heard) {
    static final Formation IDLE = new Formation(OptionalLong.empty(), false, TreePMap.empty());

    Formation allowed(OptionalLong token) {
        return new Formation(token, applies, heard);
    }

    Formation applying() {
        return new Formation(firstToken, true, heard);
    }

    Formation hearing(int from, Message.Hello hello) {
        return new Formation(firstToken, applies, heard.plus(from, hello));
    }

    /** An application lapses once it is granted, so a store that is replaced in its turn stays out. */
    Formation underNewCharter(boolean seated) {
        return new Formation(OptionalLong.empty(), applies && !seated, TreePMap.empty());
    }

    /** The draft for a store that has endorsed none yet. */
    Optional<Charter> draft(long store, Seats seats) {
        if (firstToken.isEmpty() || applies) {
            return Optional.empty();
        }
        Optional<Charter> seen = heard.values().stream()
                .flatMap(hello -> hello.endorsed().stream())
                .findFirst();
        if (seen.isPresent() || seats.me() != 0 || heard.size() < seats.size() - 1) {
            return seen;
        }
        Stream<Long> stores =
                Stream.concat(Stream.of(store), heard.values().stream().map(Message.Hello::store));
        return Optional.of(Charter.founding(stores.toList(), firstToken.getAsLong()));
    }

    boolean allEndorse(Charter draft, Seats seats) {
        return heard.size() == seats.size() - 1
                && heard.values().stream().allMatch(hello -> hello.endorsed().equals(Optional.of(draft)));
    }

    /** The applicants that know this charter, at positions whose seated stores a majority no longer hears. */
    PSortedMap<Integer, Long> admissible(Charter charter, IntSet deserted) {
        PSortedMap<Integer, Long> stores = TreePMap.empty();
        for (var entry : heard.entrySet()) {
            Message.Hello hello = entry.getValue();
            if (hello.applies() && hello.epoch() == charter.epoch() && deserted.contains(entry.getKey())) {
                stores = stores.plus(entry.getKey(), hello.store());
            }
        }
        return stores;
    }
}
