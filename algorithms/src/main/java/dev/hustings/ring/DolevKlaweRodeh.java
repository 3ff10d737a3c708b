package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;

/**
 * Dolev, Klawe and Rodeh (1982), the basic algorithm: an active processor learns the values of its two active
 * predecessors, and carries on for the nearer one if that is the largest of the three.
 */
final class DolevKlaweRodeh implements Protocol<DolevKlaweRodeh.Mode, DolevKlaweRodeh.Message, Leader> {
    sealed interface Mode {}

    /** {@code near} is the nearer predecessor's value; until it arrives it equals {@code tid}. */
    record Active(long tid, long near) implements Mode {}

    record Passive() implements Mode {}

    sealed interface Message {
        long value();
    }

    record First(long value) implements Message {}

    record Second(long value) implements Message {}

    private static final Passive PASSIVE = new Passive();

    @Override
    public Mode start(Self self, Effects<Message, Leader> effects) {
        return enterPhase(self.id(), effects);
    }

    @Override
    public Mode receive(Mode mode, Port from, Message message, Effects<Message, Leader> effects) {
        if (!(mode instanceof Active me)) {
            effects.send(Ring.NEXT, message);
            return mode;
        }
        if (message instanceof Second) {
            return me.near() > me.tid() && me.near() > message.value() ? enterPhase(me.near(), effects) : PASSIVE;
        }
        if (message.value() == me.tid()) {
            effects.output(new Leader(me.tid()));
            return me;
        }
        effects.send(Ring.NEXT, new Second(message.value()));
        return new Active(me.tid(), message.value());
    }

    private static Active enterPhase(long tid, Effects<Message, Leader> effects) {
        effects.send(Ring.NEXT, new First(tid));
        return new Active(tid, tid);
    }
}
