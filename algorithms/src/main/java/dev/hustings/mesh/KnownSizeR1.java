package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;

/**
 * R1 (Yi, section 5.3) on a row or column whose size is known. In each phase a candidate probes past the ends of both its
 * arms, and extends the one that echoes first. The two probes share no untested link, so one dead link cannot stop both.
 *
 * <p>A candidate wins when its arms cover the ring. Everyone else is then passive for good, so there is never a second
 * winner, and a ring with two dead links has none.
 */
final class KnownSizeR1 {
    sealed interface Mode {}

    /** It has not started, and no probe has passed it. */
    record Idle() implements Mode {}

    record Active(Bid bid, Arms arms, int ringSize) implements Mode {}

    record Passive(Bid strongest) implements Mode {}

    record Won(Arms arms) implements Mode {}

    /** A candidate in one of its phases. */
    record Bid(int phase, long id) {
        boolean beats(Bid other) {
            return phase != other.phase ? phase > other.phase : id > other.id;
        }
    }

    record Probe(Bid bid, int hopsLeft) implements Message {}

    record Echo(Bid bid) implements Message {}

    static final Idle IDLE = new Idle();

    private KnownSizeR1() {}

    /** Stands as a candidate on the ring that leaves by this port. */
    static Mode start(Port forward, int ringSize, Effects<Message, Leader> effects) {
        return grow(new Bid(1, effects.self().id()), new Arms(forward, 0, 0), ringSize, effects);
    }

    /** How far past its arms a candidate probes: it doubles its span, and later halves what is missing. */
    static int step(int span, int ringSize) {
        return Math.min(span, (ringSize - span + 1) / 2);
    }

    static Mode receive(Mode mode, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Probe probe) {
            return stops(mode, probe.bid()) ? mode : relay(from, probe, effects);
        }
        Echo echo = (Echo) message;
        if (echo.bid().id() != effects.self().id()) {
            effects.send(from.opposite(), echo);
        } else if (mode instanceof Active me && echo.bid().equals(me.bid())) {
            Arms arms = me.arms().extended(from, step(me.arms().span(), me.ringSize()));
            return grow(new Bid(me.bid().phase() + 1, me.bid().id()), arms, me.ringSize(), effects);
        }
        return mode;
    }

    // Passive processors stop weaker probes too, so that no two candidates of a phase lie in each other's arms.
    private static boolean stops(Mode mode, Bid bid) {
        return mode instanceof Won
                || (mode instanceof Active me && me.bid().beats(bid))
                || (mode instanceof Passive relay && relay.strongest().beats(bid));
    }

    private static Passive relay(Port from, Probe probe, Effects<Message, Leader> effects) {
        if (probe.hopsLeft() > 1) {
            effects.send(from.opposite(), new Probe(probe.bid(), probe.hopsLeft() - 1));
        } else {
            effects.send(from, new Echo(probe.bid()));
        }
        return new Passive(probe.bid());
    }

    private static Mode grow(Bid bid, Arms arms, int ringSize, Effects<Message, Leader> effects) {
        if (arms.span() == ringSize) {
            return new Won(arms);
        }
        int step = step(arms.span(), ringSize);
        effects.send(arms.forward(), new Probe(bid, arms.ahead() + step));
        effects.send(arms.forward().opposite(), new Probe(bid, arms.behind() + step));
        return new Active(bid, arms, ringSize);
    }
}
