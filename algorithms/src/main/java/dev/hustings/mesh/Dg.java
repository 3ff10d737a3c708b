package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.ring.Survival;
import dev.hustings.topology.Port;

/**
 * The ring's DG (Yi, section 4.3.1) on one row or column. Its tokens count their hops, so the last one measures the
 * ring, and it can be stopped early.
 *
 * @param out the port on which tokens leave
 * @param lastPhase whoever survives this phase wins, whether or not it has rivals
 */
record Dg(Port out, int lastPhase) {
    sealed interface Mode {}

    record Active(long tid, int phase) implements Mode {}

    record Passive() implements Mode {}

    /** It has come through the last phase. */
    record Survivor() implements Mode {}

    /** Its token has gone round the whole ring. */
    record Alone(int ringSize) implements Mode {}

    record Token(long tid, int phase, int hops) implements Message {}

    private static final Passive PASSIVE = new Passive();

    /** Runs until one processor is left. */
    static Dg toTheEnd(Port out) {
        return new Dg(out, Integer.MAX_VALUE);
    }

    Mode start(Effects<Message, Leader> effects) {
        return nextPhase(effects.self().id(), 0, effects);
    }

    Mode receive(Mode mode, Token token, Effects<Message, Leader> effects) {
        if (mode instanceof Passive) {
            effects.send(out, new Token(token.tid(), token.phase(), token.hops() + 1));
        }
        // Phases differ only after a token was lost or overtaken. Comparing them could give a false size.
        if (!(mode instanceof Active me) || token.phase() != me.phase()) {
            return mode;
        }
        // Figure 19 tests for one's own id, in any mode. A losing value can also finish a lap: two winners.
        if (token.tid() == me.tid()) {
            return new Alone(token.hops());
        }
        return Survival.DG.survives(token.tid(), me.tid(), me.phase() % 2 == 1)
                ? nextPhase(Survival.DG.nextTid(token.tid(), me.tid()), me.phase(), effects)
                : PASSIVE;
    }

    private Mode nextPhase(long tid, int finished, Effects<Message, Leader> effects) {
        if (finished == lastPhase) {
            return new Survivor();
        }
        effects.send(out, new Token(tid, finished + 1, 1));
        return new Active(tid, finished + 1);
    }
}
