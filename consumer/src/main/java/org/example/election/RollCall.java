package org.example.election;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;

/**
 * Everyone calls out its id, and takes the largest once it has heard as many as it has links. It counts calls and not
 * callers, so a link that repeats one breaks it.
 */
public final class RollCall implements Protocol<RollCall.Tally, RollCall.Call, Leader> {
    public static final Algorithm<ElectionResult> ALGORITHM = Algorithm.named("roll-call", Election.ONE_LEADER)
            .runsOn(Shape.COMPLETE)
            .build(new RollCall());

    record Tally(long largest, int awaited) {}

    record Call(long id) {}

    @Override
    public Tally start(Self self, Effects<Call, Leader> effects) {
        effects.sendToAll(new Call(self.id()));
        return new Tally(self.id(), self.ports().size());
    }

    @Override
    public Tally receive(Tally tally, Port from, Call call, Effects<Call, Leader> effects) {
        var next = new Tally(Math.max(tally.largest(), call.id()), tally.awaited() - 1);
        if (next.awaited() == 0) {
            effects.output(new Leader(next.largest()));
        }
        return next;
    }
}
