package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import java.util.Optional;

/**
 * M2's second stage (Yi, section 6.4.1). R1 runs on each row, and its winner's id becomes a candidate if the whole row
 * agrees before any column has asked. So every column gets the same answer from a row: its candidate, or none.
 *
 * <p>The paper has each processor walk its row and read marks on the links, which costs n√n messages. One vote in each
 * row does the same for 3n.
 */
final class HElection {
    /**
     * One processor's part in its row's election.
     *
     * @param votesDue how many votes the row's winner still waits for
     * @param unanimous whether those that it has are all in favour
     */
    record Row(KnownSizeR1.Mode ring, Status status, int votesDue, boolean unanimous) {
        static final Row IDLE = new Row(KnownSizeR1.IDLE, new Open(), 0, true);

        /** A column asks. If no vote is under way, the answer is "none", and has to stay so. */
        Row vetoedIfOpen() {
            return status instanceof Open ? with(new Decided(Optional.empty())) : this;
        }

        Row preparedIfOpen() {
            return status instanceof Open ? with(new Prepared()) : this;
        }

        Row with(Status changed) {
            return new Row(ring, changed, votesDue, unanimous);
        }

        Row with(KnownSizeR1.Mode changed) {
            return new Row(changed, status, votesDue, unanimous);
        }
    }

    sealed interface Status {}

    record Open() implements Status {}

    /** It has voted in favour, and may not answer its column until it has the verdict. */
    record Prepared() implements Status {}

    record Decided(Optional<Long> candidate) implements Status {}

    record Prepare(boolean inFavour, int hopsLeft) implements Message {}

    record Vote(boolean inFavour) implements Message {}

    record Verdict(Optional<Long> candidate, int hopsLeft) implements Message {}

    private HElection() {}

    static Row startIfIdle(Row me, int side, Effects<Message, Leader> effects) {
        return me.ring() instanceof KnownSizeR1.Idle ? me.with(KnownSizeR1.start(Mesh.RIGHT, side, effects)) : me;
    }

    static Row receive(Row me, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Prepare prepare) {
            return vote(me.preparedIfOpen(), from, prepare, effects);
        }
        if (message instanceof Vote vote) {
            return count(me, from, vote, effects);
        }
        if (message instanceof Verdict verdict) {
            if (verdict.hopsLeft() > 1) {
                effects.send(from.opposite(), new Verdict(verdict.candidate(), verdict.hopsLeft() - 1));
            }
            return me.with(new Decided(verdict.candidate()));
        }
        KnownSizeR1.Mode ring = KnownSizeR1.receive(me.ring(), from, message, effects);
        return ring instanceof KnownSizeR1.Won won && !ring.equals(me.ring())
                ? callVote(won, me.preparedIfOpen().status(), effects)
                : me.with(ring);
    }

    private static Row callVote(KnownSizeR1.Won won, Status status, Effects<Message, Leader> effects) {
        won.arms().sendAlong(length -> new Prepare(status instanceof Prepared, length), effects);
        return new Row(won, status, won.arms().count(), true);
    }

    private static Row vote(Row me, Port from, Prepare prepare, Effects<Message, Leader> effects) {
        boolean inFavour = prepare.inFavour() && me.status() instanceof Prepared;
        if (prepare.hopsLeft() > 1) {
            effects.send(from.opposite(), new Prepare(inFavour, prepare.hopsLeft() - 1));
        } else {
            effects.send(from, new Vote(inFavour));
        }
        return me;
    }

    private static Row count(Row me, Port from, Vote vote, Effects<Message, Leader> effects) {
        if (!(me.ring() instanceof KnownSizeR1.Won won)) {
            effects.send(from.opposite(), vote);
            return me;
        }
        var counted = new Row(won, me.status(), me.votesDue() - 1, me.unanimous() && vote.inFavour());
        if (counted.votesDue() != 0) {
            return counted;
        }
        Optional<Long> candidate =
                counted.unanimous() ? Optional.of(effects.self().id()) : Optional.empty();
        won.arms().sendAlong(length -> new Verdict(candidate, length), effects);
        return counted.with(new Decided(candidate));
    }
}
