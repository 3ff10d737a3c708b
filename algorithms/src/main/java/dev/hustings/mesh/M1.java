package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import java.util.List;

/**
 * M1 (Yi, section 6.3): election on a mesh with t &lt; side silently dead links, knowing t but not the size.
 *
 * <p>{@link BuildSeg} forms trying segments of t + 1 processors. In each later phase the members of a segment mark off
 * t + 1 tracks that share no link, so one of them is intact: growing squares in {@link Compete}, then crosses in {@link
 * PostWrapAround}. Segments whose tracks meet settle it in a {@link Contest}.
 */
final class M1 implements Protocol<M1.State, Message, Leader> {
    /** A processor leaves the first stage when a segment marks it. */
    sealed interface State permits BuildSeg.Building, Mark {}

    private static final List<Port> BESIDES_UP = List.of(Mesh.RIGHT, Mesh.LEFT, Mesh.DOWN);

    private final List<Port> wakePorts;
    private final Contest contest;
    private final BuildSeg buildSeg;

    M1(int t) {
        this.wakePorts = wakePorts(t);
        this.contest = new Contest(t);
        this.buildSeg = new BuildSeg(t, contest);
    }

    /**
     * It is enough to wake one intact column, which DG's tokens do from any of its processors. One dead link cannot
     * spoil both this column and the way to the right, nor two the way to the left as well. Against more, flood.
     */
    static List<Port> wakePorts(int t) {
        return List.copyOf(BESIDES_UP.subList(0, Math.min(t, BESIDES_UP.size())));
    }

    @Override
    public State start(Self self, Effects<Message, Leader> effects) {
        for (Port port : wakePorts) {
            effects.send(port, Message.WAKE);
        }
        return buildSeg.start(effects);
    }

    @Override
    public State receive(State me, Port from, Message message, Effects<Message, Leader> effects) {
        // A test for a record is far cheaper than one for an interface, so the common messages are named.
        if (message instanceof Message.Wake) {
            return me;
        } else if (message instanceof Contest.Look look) {
            return contest.claim(me, from, look, effects);
        } else if (message instanceof Contest.MoveOn moveOn) {
            return contest.claim(me, from, moveOn, effects);
        } else if (!(message instanceof Dg.Token) && message instanceof Contest.Notice notice) {
            return contest.notice(me, from, notice, effects);
        }
        return me instanceof BuildSeg.Building building ? buildSeg.receive(building, message, effects) : me;
    }
}
