package dev.hustings.examples;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Route;
import dev.hustings.protocol.Self;
import dev.hustings.ring.Survival;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Shape;

/**
 * DG as Figure 3 of Yi's thesis prints it: a processor is elected when its own id comes back, whether it is active or
 * not. A value that has lost can also finish a lap, and then there are two leaders.
 */
public final class PrintedDg implements Protocol<PrintedDg.State, PrintedDg.Token, Leader> {
    public static final Algorithm<ElectionResult> ALGORITHM = Algorithm.named("dg-as-printed", Election.ONE_LEADER)
            .source("Yi (1994), Figure 3")
            .runsOn(Shape.UNIDIRECTIONAL_RING)
            .build(DeclarationBroadcast.around(new PrintedDg(), Route.onward()));

    record State(long id, long tid, boolean active, boolean oddPhase) {}

    record Token(long tid) {}

    @Override
    public State start(Self self, Effects<Token, Leader> effects) {
        effects.send(Ring.NEXT, new Token(self.id()));
        return new State(self.id(), self.id(), true, true);
    }

    @Override
    public State receive(State me, Port from, Token token, Effects<Token, Leader> effects) {
        if (token.tid() == me.id()) {
            effects.output(new Leader(me.id()));
            return me;
        }
        if (me.active() && !Survival.DG.survives(token.tid(), me.tid(), me.oddPhase())) {
            return new State(me.id(), me.tid(), false, me.oddPhase());
        }
        effects.send(Ring.NEXT, token);
        return me.active() ? new State(me.id(), token.tid(), true, !me.oddPhase()) : me;
    }
}
