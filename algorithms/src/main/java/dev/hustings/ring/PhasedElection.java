package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;

/**
 * The frame that D, Peterson's algorithm and DG share. In each phase every active processor sends its temporary id to
 * the next active one, and a {@link Survival} rule thins them out until one gets its own value back.
 */
final class PhasedElection implements Protocol<PhasedElection.Mode, PhasedElection.Token, Leader> {
    sealed interface Mode {}

    record Active(long tid, boolean oddPhase) implements Mode {}

    record Passive() implements Mode {}

    record Token(long tid) {}

    private static final Passive PASSIVE = new Passive();

    private final Survival rule;

    PhasedElection(Survival rule) {
        this.rule = rule;
    }

    @Override
    public Mode start(Self self, Effects<Token, Leader> effects) {
        return enterPhase(self.id(), true, effects);
    }

    @Override
    public Mode receive(Mode mode, Port from, Token token, Effects<Token, Leader> effects) {
        if (!(mode instanceof Active me)) {
            effects.send(Ring.NEXT, token);
            return mode;
        }
        // Figures 1 and 3 test for one's own id, in any mode. A losing value can also finish a lap: two leaders.
        if (token.tid() == me.tid()) {
            effects.output(new Leader(me.tid()));
            return me;
        }
        if (rule.survives(token.tid(), me.tid(), me.oddPhase())) {
            return enterPhase(rule.nextTid(token.tid(), me.tid()), !me.oddPhase(), effects);
        }
        return PASSIVE;
    }

    private static Active enterPhase(long tid, boolean odd, Effects<Token, Leader> effects) {
        effects.send(Ring.NEXT, new Token(tid));
        return new Active(tid, odd);
    }
}
