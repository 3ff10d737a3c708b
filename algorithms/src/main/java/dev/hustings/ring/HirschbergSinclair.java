package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;

/**
 * Hirschberg and Sinclair (1980): in phase k a candidate probes 2^k hops each way, and goes on if both probes come back.
 * As in the textbooks, a larger id swallows a probe where the original sends back a refusal.
 */
final class HirschbergSinclair implements Protocol<HirschbergSinclair.Candidate, HirschbergSinclair.Message, Leader> {
    /** {@code reach} is 2^k. */
    record Candidate(long id, int reach, boolean oneSideIsBack) {}

    sealed interface Message {}

    record Probe(long id, int hopsLeft) implements Message {}

    record Reply(long id) implements Message {}

    @Override
    public Candidate start(Self self, Effects<Message, Leader> effects) {
        return probe(self.id(), 1, effects);
    }

    @Override
    public Candidate receive(Candidate me, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Probe probe) {
            if (probe.id() == me.id()) {
                effects.output(new Leader(me.id()));
            } else if (probe.id() > me.id() && probe.hopsLeft() > 1) {
                effects.send(from.opposite(), new Probe(probe.id(), probe.hopsLeft() - 1));
            } else if (probe.id() > me.id()) {
                effects.send(from, new Reply(probe.id()));
            }
            return me;
        }
        if (((Reply) message).id() != me.id()) {
            effects.send(from.opposite(), message);
            return me;
        }
        return me.oneSideIsBack() ? probe(me.id(), 2 * me.reach(), effects) : new Candidate(me.id(), me.reach(), true);
    }

    private static Candidate probe(long id, int reach, Effects<Message, Leader> effects) {
        effects.sendToAll(new Probe(id, reach));
        return new Candidate(id, reach, false);
    }
}
