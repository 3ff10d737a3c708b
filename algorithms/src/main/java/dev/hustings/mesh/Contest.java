package dev.hustings.mesh;

import static java.util.Objects.requireNonNull;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;

/**
 * How trying segments compete, in both {@link Compete} and {@link PostWrapAround}. A head advances when one of its tracks
 * is finished, or when a smaller head yields to it. A head yields once, to one rival, and never advances after that; so
 * of the segments whose tracks meet, at most half go on.
 *
 * <p>Figures 20 and 21 settle each meeting between the two tracks alone, with SawSmaller and SeenBySmaller sent forwards.
 * Then a track with a dead link can stop a rival for nothing, and a segment that lost on one track can advance on
 * another. Here all notices go back along the {@link Mark marks}, and the head decides for the whole segment.
 */
final class Contest {
    /** It marks the processors that it passes. */
    sealed interface Claim extends Message {
        Rank rank();

        long head();
    }

    /** It follows the marks of its own rank, and ends at any other. */
    sealed interface Notice extends Message {
        Rank rank();
    }

    /** Goes up a segment, and starts each member on its track. */
    record MoveOn(Rank rank, long head, int member) implements Claim {}

    /** Follows the track of one member, whose id is {@code origin}. */
    record Look(Rank rank, long head, int member, long origin, int hops) implements Claim {}

    /** Goes from where two segments met to the smaller one's head. */
    record Challenge(Rank rank) implements Notice {}

    /** Retraces the one challenge that reached the loser's head. */
    record Yield(Rank rank, long loser) implements Notice {}

    /** Goes to a head, and lets it enter the rank {@code next}. */
    record Advance(Rank rank, Rank next) implements Notice {}

    private final int t;

    Contest(int t) {
        this.t = t;
    }

    /** This processor, a head, takes its segment into a phase. */
    Mark enter(Rank rank, Effects<Message, Leader> effects) {
        long id = effects.self().id();
        if (rank instanceof PostWrapAround crosses && crosses.isPastTheLast()) {
            effects.output(new Leader(id));
        } else {
            launch(rank, id, 0, effects);
        }
        return Mark.fresh(rank, id, null);
    }

    Mark claim(M1.State me, Port from, Claim claim, Effects<Message, Leader> effects) {
        if (!(me instanceof Mark mark) || claim.rank().isAbove(mark.rank())) {
            return pass(Mark.fresh(claim.rank(), claim.head(), from), claim, effects);
        }
        return mark.rank().isAbove(claim.rank()) ? mark : meet(mark, from, claim, effects);
    }

    M1.State notice(M1.State me, Port from, Notice message, Effects<Message, Leader> effects) {
        Rank rank = message.rank();
        if (!(me instanceof Mark mark)
                || rank.isAbove(mark.rank())
                || mark.rank().isAbove(rank)) {
            return me;
        }
        if (message instanceof Yield yielded) {
            return carry(mark, yielded, effects);
        }
        return message instanceof Advance advance
                ? report(mark, advance.next(), effects)
                : challenge(mark, from, effects);
    }

    private void launch(Rank rank, long head, int member, Effects<Message, Leader> effects) {
        if (member < t) {
            effects.send(Mesh.UP, new MoveOn(rank, head, member + 1));
        }
        effects.send(Mesh.RIGHT, new Look(rank, head, member, effects.self().id(), 1));
    }

    /** A rival's mark is never replaced at equal rank. The claim stops, and the smaller segment is challenged. */
    private Mark meet(Mark mark, Port from, Claim claim, Effects<Message, Leader> effects) {
        if (claim.head() == mark.head()) {
            return pass(mark, claim, effects);
        }
        if (claim.head() > mark.head()) {
            return challenge(mark, from, effects);
        }
        effects.send(from, new Challenge(mark.rank()));
        return mark;
    }

    private Mark pass(Mark mark, Claim claim, Effects<Message, Leader> effects) {
        if (claim instanceof MoveOn moveOn) {
            launch(mark.rank(), mark.head(), moveOn.member(), effects);
            return mark;
        }
        Look look = (Look) claim;
        if (hasWrappedAround(look, effects.self().id())) {
            return report(mark, PostWrapAround.first(look.hops()), effects);
        }
        Port onward = look.rank().track(t, look.member()).directionAfter(look.hops());
        if (onward == null) {
            return report(mark, mark.rank().next(), effects);
        }
        effects.send(onward, new Look(look.rank(), look.head(), look.member(), look.origin(), look.hops() + 1));
        return mark;
    }

    private boolean hasWrappedAround(Look look, long id) {
        return look.rank() instanceof Compete squares && look.origin() == id && look.hops() <= squares.reach(t);
    }

    private static Mark challenge(Mark mark, Port from, Effects<Message, Leader> effects) {
        if (mark.challenger() != null) {
            return mark;
        }
        if (mark.parent() == null) {
            effects.send(from, new Yield(mark.rank(), mark.head()));
        } else {
            effects.send(mark.parent(), new Challenge(mark.rank()));
        }
        return mark.challengedFrom(from);
    }

    /** The first processor that does not bear the loser's mark bears the winner's. */
    private Mark carry(Mark mark, Yield yielded, Effects<Message, Leader> effects) {
        if (yielded.loser() != mark.head()) {
            return report(mark, mark.rank().next(), effects);
        }
        effects.send(requireNonNull(mark.challenger()), yielded);
        return mark;
    }

    private Mark report(Mark mark, Rank next, Effects<Message, Leader> effects) {
        if (mark.parent() == null) {
            return mark.challenger() == null ? enter(next, effects) : mark;
        }
        if (mark.reported()) {
            return mark;
        }
        effects.send(mark.parent(), new Advance(mark.rank(), next));
        return mark.havingReported();
    }
}
