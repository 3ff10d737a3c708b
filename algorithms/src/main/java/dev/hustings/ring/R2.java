package dev.hustings.ring;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;

/**
 * R2 (Yi, section 5.4): election on a bidirectional ring with one silently dead link, knowing any lower bound and the
 * neighbours' ids. It grows segments as R1 does, and then by one processor a phase, until what lies beyond one end of a
 * segment is its other end.
 *
 * <p>The printed procedure P collects the ends' ids in a round of its own, and misses several sizes. Here they ride home
 * on every probe.
 */
final class R2 implements Protocol<R2.State, R2.Message, Leader> {
    /** The last member of a segment on one side, and the first processor outside it. */
    record End(long member, long beyond) {}

    record State(Segment segment, End left, End right) {}

    sealed interface Message {
        int phase();

        long id();
    }

    record Probe(int phase, long id, int hopsLeft) implements Message {}

    /** A probe on its way home. */
    record Echo(int phase, long id, int hopsLeft, End end) implements Message {}

    private final int lower;

    R2(int lower) {
        this.lower = lower;
    }

    @Override
    public State start(Self self, Effects<Message, Leader> effects) {
        return nextPhase(Segment.of(self.id()), endAt(self, Segment.LEFT), endAt(self, Segment.RIGHT), effects);
    }

    @Override
    public State receive(State me, Port from, Message message, Effects<Message, Leader> effects) {
        Segment.Meeting meeting = me.segment().meet(message.phase(), message.id());
        if (meeting == Segment.Meeting.STRONGER) {
            relay(from, message, effects);
            return me.segment().active() ? new State(me.segment().passive(), me.left(), me.right()) : me;
        }
        if (meeting == Segment.Meeting.HOME && message instanceof Echo echo) {
            Segment longer = me.segment().extended(from, echo.hopsLeft());
            return from.equals(Segment.LEFT)
                    ? nextPhase(longer, echo.end(), me.right(), effects)
                    : nextPhase(longer, me.left(), echo.end(), effects);
        }
        return me;
    }

    private static void relay(Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Echo echo) {
            effects.send(from.opposite(), new Echo(echo.phase(), echo.id(), echo.hopsLeft() - 1, echo.end()));
        } else if (message instanceof Probe probe && probe.hopsLeft() > 1) {
            effects.send(from.opposite(), new Probe(probe.phase(), probe.id(), probe.hopsLeft() - 1));
        } else {
            // The far side is named by the arrival port; the printed left and right fail on an unoriented ring.
            effects.send(from, new Echo(message.phase(), message.id(), 0, endAt(effects.self(), from.opposite())));
        }
    }

    private State nextPhase(Segment reached, End left, End right, Effects<Message, Leader> effects) {
        if (left.beyond() == right.member()) {
            effects.output(new Leader(reached.id()));
            return new State(reached, left, right);
        }
        Segment segment = reached.inNextPhase();
        for (Port side : Segment.SIDES) {
            effects.send(side, new Probe(segment.phase(), segment.id(), segment.probeDistance(side, lower)));
        }
        return new State(segment, left, right);
    }

    private static End endAt(Self self, Port outward) {
        return new End(self.id(), self.neighbourId(outward));
    }
}
