package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import java.time.Duration;
import java.util.Optional;

/**
 * What a voter must not forget. Its name and components are part of the stored format.
 *
 * @param store the identity of this memory, drawn when it was empty
 * @param promise the longest promise that may still be running, which outlives a change of settings
 * @param endorsed the founding charter that it has put its name to, until it has a charter
 * @param ballot its last vote on the amendment to that charter
 */
record Memory(
        long store,
        Duration promise,
        Optional<Charter> endorsed,
        Optional<Charter> charter,
        Optional<Ballot<Amendment>> ballot) {
    static Memory empty(long store) {
        return new Memory(store, Duration.ZERO, Optional.empty(), Optional.empty(), Optional.empty());
    }

    Memory promising(Duration longest) {
        return new Memory(store, longest, endorsed, charter, ballot);
    }

    Memory endorsing(Charter founding) {
        return new Memory(store, promise, Optional.of(founding), charter, ballot);
    }

    Memory adopting(Charter next) {
        return new Memory(store, promise, Optional.empty(), Optional.of(next), Optional.empty());
    }

    Memory voting(Ballot<Amendment> vote) {
        return new Memory(store, promise, endorsed, charter, Optional.of(vote));
    }

    boolean isSeatedAt(int position) {
        return charter.isPresent() && charter.get().seats(position, store);
    }
}
