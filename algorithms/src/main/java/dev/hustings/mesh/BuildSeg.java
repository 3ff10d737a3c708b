package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.ring.RingBounds;
import dev.hustings.topology.Mesh;

/**
 * M1's first stage (Yi, sections 6.3.2.1 and 6.3.2.2). DG thins each column out. Each winner is a head: it tests the t
 * links above it, and if they work, it and the processors along them are a trying segment, named by the head's id.
 */
final class BuildSeg {
    record Building(Dg.Mode column) implements M1.State {}

    record Build(long head, int hops) implements Message {}

    record Built(long head) implements Message {}

    private static final Building RELAYING = new Building(new Dg.Passive());

    private final int t;
    private final Dg dg;
    private final Contest contest;

    BuildSeg(int t, Contest contest) {
        this.t = t;
        this.dg = new Dg(Mesh.UP, phases(t));
        this.contest = contest;
    }

    /**
     * How many phases of DG leave at most one processor in (t + 1)². The paper's log t² is undefined for t = 0, and
     * gives no phase for t = 1.
     */
    static int phases(int t) {
        long thinning = (t + 1L) * (t + 1L);
        return RingBounds.fibonacciLaps(thinning - 1) + (t == 0 ? 0 : 1);
    }

    M1.State start(Effects<Message, Leader> effects) {
        return after(dg.start(effects), effects);
    }

    M1.State receive(Building me, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Dg.Token token) {
            Dg.Mode column = dg.receive(me.column(), token, effects);
            return column.equals(me.column()) ? me : after(column, effects);
        }
        // The paper has only passive processors relay these, but segments may overlap.
        if (message instanceof Build build) {
            if (build.hops() < t) {
                effects.send(Mesh.UP, new Build(build.head(), build.hops() + 1));
            } else {
                effects.send(Mesh.DOWN, new Built(build.head()));
            }
        } else if (message instanceof Built built) {
            if (built.head() == effects.self().id()) {
                return contest.enter(Compete.first(t), effects);
            }
            effects.send(Mesh.DOWN, built);
        }
        return me;
    }

    /** The state of a processor whose mode in DG has just changed. */
    M1.State after(Dg.Mode column, Effects<Message, Leader> effects) {
        if (column instanceof Dg.Passive) {
            return RELAYING;
        } else if (column instanceof Dg.Active) {
            return new Building(column);
        } else if (t == 0) {
            return contest.enter(Compete.first(t), effects);
        }
        effects.send(Mesh.UP, new Build(effects.self().id(), 1));
        return new Building(column);
    }
}
