package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import org.pcollections.ConsPStack;
import org.pcollections.PStack;

/**
 * Franklin (1982): in each round an active processor learns the ids of the nearest active one on each side, and stays
 * active only if its own is larger than both. So at least half drop out, and a round costs 2n messages.
 */
final class Franklin implements Protocol<Franklin.Mode, Franklin.Claim, Leader> {
    sealed interface Mode {}

    /** Has heard from neither side in this round. */
    record Active(long id) implements Mode {}

    /** Has heard from one side, which may be a round ahead; so its claims queue up, oldest first. */
    record Waiting(long id, Port side, PStack<Claim> claims) implements Mode {}

    record Passive() implements Mode {}

    record Claim(long id) {}

    @Override
    public Mode start(Self self, Effects<Claim, Leader> effects) {
        effects.sendToAll(new Claim(self.id()));
        return new Active(self.id());
    }

    @Override
    public Mode receive(Mode mode, Port from, Claim claim, Effects<Claim, Leader> effects) {
        if (mode instanceof Active me) {
            if (claim.id() == me.id()) {
                effects.output(new Leader(me.id()));
                return me;
            }
            return new Waiting(me.id(), from, ConsPStack.singleton(claim));
        }
        if (mode instanceof Waiting me) {
            return from.equals(me.side())
                    ? new Waiting(me.id(), from, me.claims().plus(me.claims().size(), claim))
                    : endRound(me, claim, effects);
        }
        effects.send(from.opposite(), claim);
        return mode;
    }

    private static Mode endRound(Waiting me, Claim fromOtherSide, Effects<Claim, Leader> effects) {
        PStack<Claim> early = me.claims().subList(1);
        if (me.id() < Math.max(me.claims().get(0).id(), fromOtherSide.id())) {
            early.forEach(claim -> effects.send(me.side().opposite(), claim));
            return new Passive();
        }
        effects.sendToAll(new Claim(me.id()));
        return early.isEmpty() ? new Active(me.id()) : new Waiting(me.id(), me.side(), early);
    }
}
