package dev.hustings.consensus;

import dev.hustings.layers.IntSet;
import dev.hustings.protocol.Declaration;
import dev.hustings.protocol.Repeated;

/** What the members of one {@link Instance} tell each other. It is also what each of them saves. */
public sealed interface Ballot<V> extends Repeated {
    /** The sender's estimate, or the decision. Some member proposed it. */
    V value();

    /**
     * The whole state of a member that has not decided.
     *
     * @param phase 1 backs the coordinator's proposal; 2 leaves the round
     * @param voters the ranks that are known to have voted in this phase
     * @param locked whether the value is this round's proposal
     */
    record Vote<V>(int round, int phase, IntSet voters, boolean locked, V value) implements Ballot<V> {
        static <V> Vote<V> entering(int round, V estimate) {
            return new Vote<>(round, 1, IntSet.EMPTY, false, estimate);
        }

        Vote<V> proposing(int me) {
            return new Vote<>(round, 1, IntSet.of(me), true, value);
        }

        Vote<V> givingUp(int me) {
            return new Vote<>(round, 2, IntSet.of(me), locked, value);
        }

        /** The lock travels with the voters, in phase 2 too: that is how a decided value outlives its round. */
        Vote<V> joining(Vote<V> other, int me) {
            return new Vote<>(
                    round,
                    phase,
                    voters.union(other.voters).with(me),
                    locked || other.locked,
                    other.locked ? other.value : value);
        }

        /** Whether this is the member's first word in its round and phase. */
        boolean opensStageAfter(Vote<V> earlier) {
            return round != earlier.round || phase != earlier.phase || earlier.voters.isEmpty();
        }
    }

    record Decide<V>(V value) implements Ballot<V>, Declaration {}
}
