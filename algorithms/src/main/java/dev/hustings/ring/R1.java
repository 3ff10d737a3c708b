package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;

/**
 * R1 (Yi, section 5.3): election on a bidirectional ring with one silently dead link, knowing only a lower bound that is
 * more than half the size. A candidate doubles its segment (stage 1), then closes in on the lower bound (stage 2). Any
 * two such segments overlap, so a sweep over the links that are known to work meets every rival (stage 3).
 */
final class R1 implements Protocol<R1.State, R1.Message, Leader> {
    /**
     * @param heard one bit for each port on which a message has arrived, so that its link is known to work
     * @param sweepsOut how many of this processor's sweeps have yet to come home
     */
    record State(Segment segment, int heard, int sweepsOut) {
        boolean hasHeard(Port port) {
            return (heard & (1 << port.index())) != 0;
        }
    }

    sealed interface Message {
        int phase();

        long id();
    }

    record Probe(int phase, long id, int hopsLeft) implements Message {}

    record Sweep(int phase, long id) implements Message {}

    private final int lower;

    R1(int lower) {
        this.lower = lower;
    }

    @Override
    public State start(Self self, Effects<Message, Leader> effects) {
        return nextPhase(new State(Segment.of(self.id()), 0, 0), effects);
    }

    @Override
    public State receive(State before, Port from, Message message, Effects<Message, Leader> effects) {
        State me = before.hasHeard(from)
                ? before
                : new State(before.segment(), before.heard() | (1 << from.index()), before.sweepsOut());
        return switch (me.segment().meet(message.phase(), message.id())) {
            case STRONGER -> relay(me, from, message, effects);
            case HOME -> welcomeHome(me, from, message, effects);
            case WEAKER -> me;
        };
    }

    private static State relay(State me, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Probe probe) {
            Port onward = probe.hopsLeft() == 1 ? from : from.opposite();
            effects.send(onward, new Probe(probe.phase(), probe.id(), probe.hopsLeft() - 1));
        } else {
            // Figure 12 tests the left link whichever way the sweep is going, which can send it into the dead link.
            effects.send(me.hasHeard(from.opposite()) ? from.opposite() : from, message);
        }
        return me.segment().active() ? new State(me.segment().passive(), me.heard(), me.sweepsOut()) : me;
    }

    private State welcomeHome(State me, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Probe probe) {
            return nextPhase(new State(me.segment().extended(from, probe.hopsLeft()), me.heard(), 0), effects);
        }
        return awaitSweeps(me.segment(), me.heard(), me.sweepsOut() - 1, effects);
    }

    private State nextPhase(State me, Effects<Message, Leader> effects) {
        Segment segment = me.segment().inNextPhase();
        if (segment.missing(lower) > 0) {
            for (Port side : Segment.SIDES) {
                effects.send(side, new Probe(segment.phase(), segment.id(), segment.probeDistance(side, lower)));
            }
            return new State(segment, me.heard(), 0);
        }
        for (Port side : Segment.SIDES) {
            if (me.hasHeard(side)) {
                effects.send(side, new Sweep(segment.phase(), segment.id()));
            }
        }
        return awaitSweeps(segment, me.heard(), Integer.bitCount(me.heard()), effects);
    }

    // Announcing on the first sweep's return can elect twice. A lone processor has none out, which Figure 11 forgets.
    private static State awaitSweeps(Segment segment, int heard, int sweepsOut, Effects<Message, Leader> effects) {
        if (sweepsOut == 0) {
            effects.output(new Leader(segment.id()));
        }
        return new State(segment, heard, sweepsOut);
    }
}
