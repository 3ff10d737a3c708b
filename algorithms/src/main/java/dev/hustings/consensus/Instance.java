package dev.hustings.consensus;

import dev.hustings.consensus.Ballot.Decide;
import dev.hustings.consensus.Ballot.Vote;
import dev.hustings.layers.IntSet;
import java.util.List;
import java.util.Optional;

/**
 * One member's part in one consensus, in the style of Pereira and Oliveira's mutable consensus. The member of rank r
 * mod n coordinates round r and proposes its estimate. Members relay all the votes they know, and whoever sees a
 * majority back the proposal decides. Whoever suspects the coordinator votes to leave the round; a majority of those
 * votes opens the next. The two majorities meet, so nobody leaves a round that decided without its value.
 *
 * <p>Other protocols embed it: they keep an instance in their state, wrap its ballots in their own messages, and call
 * {@link #tick} regularly until there is a {@link #decision}. After that it only answers those who lag, so go on handing
 * each ballot to {@link #receive}. Immutable.
 *
 * @param vote the last one, if it has decided
 * @param told the members that were sent the decision, or sent it, since their last vote
 * @param rank this member's index in {@code members}
 * @param members as the host numbers them; all members must hold the same list
 * @param <V> the values, which are immutable and have {@code equals}
 */
public record Instance<V>(
        Vote<V> vote, Optional<V> decision, IntSet told, Mutation mutation, int rank, List<Integer> members) {
    /** What an instance needs from the protocol that embeds it, during one step. */
    public interface Host<V> {
        void send(int member, Ballot<V> ballot);

        /** Keeps this for {@link #recover}. It comes before the sends that depend on it. */
        void save(Ballot<V> ballot);

        boolean suspects(int member);

        /** A random number below {@code bound}. */
        int choose(int bound);

        /** The number of the last round, which nobody leaves. A limit keeps a check finite, but tolerates no crash. */
        default int lastRound() {
            return Integer.MAX_VALUE;
        }
    }

    /** Takes part with this value. A member that has none of its own may propose that of a ballot it has received. */
    public static <V> Instance<V> propose(List<Integer> members, int me, V value, Mutation mutation, Host<V> host) {
        return recover(members, me, Vote.entering(0, value), mutation, host);
    }

    /** Goes on, after a restart, from the last save. A member that has saved must never {@link #propose} afresh. */
    public static <V> Instance<V> recover(
            List<Integer> members, int me, Ballot<V> saved, Mutation mutation, Host<V> host) {
        // Members are often everyone in order, and then a large list need not be searched.
        int rank = me < members.size() && members.get(me) == me ? me : members.indexOf(me);
        if (rank < 0) {
            throw new IllegalArgumentException(me + " is not among the members " + members);
        }
        Vote<V> vote = saved instanceof Vote<V> last ? last : Vote.entering(0, saved.value());
        Optional<V> decision = saved instanceof Decide<V> ? Optional.of(saved.value()) : Optional.empty();
        return new Instance<>(vote, decision, IntSet.EMPTY, mutation, rank, members).reconsider(host);
    }

    public Instance<V> receive(int from, Ballot<V> ballot, Host<V> host) {
        if (!(ballot instanceof Vote<V> theirs)) {
            return decision.isPresent() ? this : decide(vote, ballot.value(), IntSet.of(from), host);
        }
        if (decision.isPresent()) {
            return answer(from, host);
        }
        if (theirs.round() < vote.round()) {
            return this;
        }
        Vote<V> mine = theirs.round() > vote.round() ? Vote.entering(theirs.round(), theirs.value()) : vote;
        // A member in phase 2 has withdrawn its vote of phase 1, so without this both could stay short of a majority.
        if (theirs.phase() > mine.phase()) {
            mine = mine.givingUp(rank);
        }
        if (theirs.phase() == mine.phase() && !theirs.voters().isEmpty()) {
            mine = mine.joining(theirs, rank);
        }
        return settle(mine, host);
    }

    /** Call this when the host's suspicions have changed. */
    public Instance<V> reconsider(Host<V> host) {
        return decision.isPresent() ? this : settle(vote, host);
    }

    /** Transmits the latest vote again, to those whom the mutation picks. */
    public Instance<V> tick(Host<V> host) {
        return decision.isPresent() ? this : mutate(mutation.atTick(new Outlet<>(this, host)));
    }

    public Instance<V> mutate(Mutation changed) {
        return new Instance<>(vote, decision, told, changed, rank, members);
    }

    /** The member that coordinates the round this many after the present one. */
    public int coordinator(int roundsAhead) {
        return members.get((vote.round() + roundsAhead) % members.size());
    }

    private Instance<V> settle(Vote<V> reached, Host<V> host) {
        Vote<V> mine = reached;
        while (true) {
            int coordinator = mine.round() % members.size();
            boolean majority = 2 * mine.voters().size() > members.size();
            if (majority && mine.phase() == 1) {
                return decide(mine, mine.value(), IntSet.EMPTY, host);
            } else if (majority) {
                mine = Vote.entering(mine.round() + 1, mine.value());
            } else if (mine.phase() == 1 && coordinator == rank && mine.voters().isEmpty()) {
                mine = mine.proposing(rank);
            } else if (mine.phase() == 1
                    && coordinator != rank
                    && mine.round() < host.lastRound()
                    && host.suspects(members.get(coordinator))) {
                mine = mine.givingUp(rank);
            } else {
                return publish(mine, host);
            }
        }
    }

    private Instance<V> publish(Vote<V> mine, Host<V> host) {
        boolean newStage = mine.opensStageAfter(vote);
        boolean newLock = mine.locked() != vote.locked();
        if (mine.round() == vote.round()
                && mine.phase() == vote.phase()
                && !newLock
                && mine.voters().equals(vote.voters())) {
            return this;
        }
        // The votes of others can be learnt again, so only a change in this member's own costs a save.
        if (newStage || newLock) {
            host.save(mine);
        }
        var changed = new Instance<>(mine, decision, told, mutation, rank, members);
        return changed.mutate(mutation.atOnce(new Outlet<>(changed, host), newStage));
    }

    private Instance<V> decide(Vote<V> last, V value, IntSet informed, Host<V> host) {
        host.save(new Decide<>(value));
        var outlet = new Outlet<>(new Instance<>(last, Optional.of(value), informed, mutation, rank, members), host);
        Mutation next = mutation.atOnce(outlet, true);
        return new Instance<>(Vote.entering(0, value), Optional.of(value), outlet.told(), next, rank, members);
    }

    /**
     * Laggards pull, so a decided instance needs no timer. The first vote after a decision has most likely crossed it on
     * the way; a second shows that it was lost.
     */
    private Instance<V> answer(int laggard, Host<V> host) {
        boolean crossed = told.contains(laggard);
        if (!crossed) {
            host.send(laggard, new Decide<>(decision.orElseThrow()));
        }
        return new Instance<>(
                vote, decision, crossed ? told.without(laggard) : told.with(laggard), mutation, rank, members);
    }
}
