package dev.hustings.cluster.leadership;

import java.util.Optional;

/** What a subscriber hears. {@link Gained} and {@link Lost} strictly alternate, beginning with {@code Gained}. */
public sealed interface ElectionEvent {
    /** This node leads. Hand the term, or its token, to whatever acts as the leader. */
    record Gained(Term term) implements ElectionEvent {
        public long token() {
            return term.token();
        }
    }

    /** This node no longer leads. After a pause this comes late, when another node may lead already. */
    record Lost(long token) implements ElectionEvent {}

    /** Who leads now, as far as this node knows. Nobody, if the election is vacant or this node hears no majority. */
    record LeaderChanged(Optional<Leader> leader) implements ElectionEvent {}
}
