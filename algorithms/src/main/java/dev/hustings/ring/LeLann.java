package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;

/** LeLann (1977): every id travels the whole ring, so each processor sees them all and needs no declaration. */
final class LeLann implements Protocol<LeLann.Collector, LeLann.Token, Leader> {
    record Collector(long id, long largest, boolean done) {}

    record Token(long id) {}

    @Override
    public Collector start(Self self, Effects<Token, Leader> effects) {
        effects.send(Ring.NEXT, new Token(self.id()));
        return new Collector(self.id(), self.id(), false);
    }

    @Override
    public Collector receive(Collector me, Port from, Token token, Effects<Token, Leader> effects) {
        if (token.id() == me.id()) {
            effects.output(new Leader(me.largest()));
            return new Collector(me.id(), me.largest(), true);
        }
        effects.send(Ring.NEXT, token);
        return token.id() > me.largest() ? new Collector(me.id(), token.id(), false) : me;
    }

    @Override
    public boolean isFinished(Collector me) {
        return me.done();
    }
}
