package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;

/**
 * DG with the saving technique (Yi, section 4.3.2). A processor that has just lost stays recent for one more message,
 * and may take the next phase's decision early, which saves that token the rest of its way. The mean cost is Chang and
 * Roberts's n·H(n), and the worst case is DG's.
 */
final class Dgs implements Protocol<Dgs.Mode, Dgs.Token, Leader> {
    sealed interface Mode {
        long id();
    }

    record Active(long id, long tid, boolean oddPhase) implements Mode {}

    record Recent(long id, long tid, boolean oddPhase) implements Mode {}

    record Passive(long id) implements Mode {}

    record Token(long tid, boolean oddPhase) {}

    @Override
    public Mode start(Self self, Effects<Token, Leader> effects) {
        return enterPhase(self.id(), self.id(), true, effects);
    }

    @Override
    public Mode receive(Mode mode, Port from, Token token, Effects<Token, Leader> effects) {
        if (token.tid() == mode.id()) {
            effects.output(new Leader(mode.id()));
            return mode;
        }
        if (mode instanceof Active me && token.oddPhase() == me.oddPhase()) {
            return beats(token, me.tid()) ? promote(me, token, effects) : new Recent(me.id(), me.tid(), me.oddPhase());
        }
        if (mode instanceof Recent me && token.oddPhase() != me.oddPhase() && beats(token, me.tid())) {
            return promote(me, token, effects);
        }
        effects.send(Ring.NEXT, token);
        return mode instanceof Passive ? mode : new Passive(mode.id());
    }

    // Figure 4 has this test inverted against DG and against Figure 5.
    private static boolean beats(Token token, long tid) {
        return Survival.DG.survives(token.tid(), tid, token.oddPhase());
    }

    // In Figure 4 a survivor sends nothing, which elects nobody.
    private static Active promote(Mode me, Token token, Effects<Token, Leader> effects) {
        return enterPhase(me.id(), token.tid(), !token.oddPhase(), effects);
    }

    private static Active enterPhase(long id, long tid, boolean odd, Effects<Token, Leader> effects) {
        effects.send(Ring.NEXT, new Token(tid, odd));
        return new Active(id, tid, odd);
    }
}
