package dev.hustings.leadership;

import dev.hustings.consensus.Ballot;
import java.util.Optional;

/**
 * How far a store has come. It never falls, unless the store is rolled back.
 *
 * @param stage rises with each vote on the amendment to that charter
 */
record Progress(Edition edition, long stage) {
    static final Progress NONE = new Progress(Edition.NONE, 0);

    static Progress of(Edition edition, Optional<Ballot<Amendment>> ballot) {
        return new Progress(
                edition,
                ballot.orElse(null) instanceof Ballot.Vote<Amendment> vote
                        ? 3L * vote.round() + (vote.voters().isEmpty() ? 0 : vote.phase())
                        : 0);
    }

    boolean isBefore(Progress other) {
        return edition.equals(other.edition) ? stage < other.stage : edition.isBefore(other.edition);
    }
}
