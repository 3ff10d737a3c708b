package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;

/**
 * Chang and Roberts (1979): an id travels until it meets a larger one. Sends n·H(n) messages on average, which is
 * optimal, and n(n+1)/2 at worst.
 */
final class ChangRoberts implements Protocol<ChangRoberts.Candidate, ChangRoberts.Claim, Leader> {
    record Candidate(long id) {}

    record Claim(long id) {}

    @Override
    public Candidate start(Self self, Effects<Claim, Leader> effects) {
        effects.send(Ring.NEXT, new Claim(self.id()));
        return new Candidate(self.id());
    }

    @Override
    public Candidate receive(Candidate me, Port from, Claim claim, Effects<Claim, Leader> effects) {
        if (claim.id() > me.id()) {
            effects.send(Ring.NEXT, claim);
        } else if (claim.id() == me.id()) {
            effects.output(new Leader(me.id()));
        }
        return me;
    }
}
