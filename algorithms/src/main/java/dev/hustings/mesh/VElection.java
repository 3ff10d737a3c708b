package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import java.util.Optional;

/**
 * M2's third stage (Yi, section 6.4.2). Processors of candidate rows start R1 on their columns. The others relay, or a
 * row with two dead links would block every column.
 *
 * <p>The paper takes R1's winner for the leader, but that depends on timing, and columns would disagree. Here the winner
 * asks its whole column, and announces the largest candidate.
 */
final class VElection {
    /**
     * One processor's part in its column's election.
     *
     * @param held the column's question, while it waits for the row's verdict
     * @param reportsDue how many reports the column's winner still waits for
     * @param best the largest candidate in those that it has
     */
    record Column(KnownSizeR1.Mode ring, Optional<Held> held, int reportsDue, Optional<Long> best) {
        static final Column IDLE = new Column(KnownSizeR1.IDLE, Optional.empty(), 0, Optional.empty());

        Column with(KnownSizeR1.Mode changed) {
            return new Column(changed, held, reportsDue, best);
        }

        Column holding(Optional<Held> changed) {
            return new Column(ring, changed, reportsDue, best);
        }
    }

    record Held(Port from, Gather gather) {}

    record Gather(Optional<Long> best, int hopsLeft) implements Message {}

    record Report(Optional<Long> best) implements Message {}

    private VElection() {}

    /** Does what had to wait for the row's verdict, unless that is done already. */
    static Column resume(Column me, HElection.Decided row, int side, Effects<Message, Leader> effects) {
        if (me.held().isPresent()) {
            answer(row, me.held().get().from(), me.held().get().gather(), effects);
            return me.holding(Optional.empty());
        }
        return row.candidate().isPresent() && me.ring() instanceof KnownSizeR1.Idle
                ? me.with(KnownSizeR1.start(Mesh.DOWN, side, effects))
                : me;
    }

    static Column receive(
            Column me, HElection.Status row, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Gather gather) {
            if (!(row instanceof HElection.Decided decided)) {
                return me.holding(Optional.of(new Held(from, gather)));
            }
            answer(decided, from, gather, effects);
            return me;
        }
        if (message instanceof Report report) {
            return collect(me, from, report, effects);
        }
        KnownSizeR1.Mode ring = KnownSizeR1.receive(me.ring(), from, message, effects);
        if (ring instanceof KnownSizeR1.Won won && !ring.equals(me.ring()) && row instanceof HElection.Decided own) {
            won.arms().sendAlong(length -> new Gather(own.candidate(), length), effects);
            return new Column(won, Optional.empty(), won.arms().count(), Optional.empty());
        }
        return me.with(ring);
    }

    private static void answer(HElection.Decided row, Port from, Gather gather, Effects<Message, Leader> effects) {
        Optional<Long> best = larger(gather.best(), row.candidate());
        if (gather.hopsLeft() > 1) {
            effects.send(from.opposite(), new Gather(best, gather.hopsLeft() - 1));
        } else {
            effects.send(from, new Report(best));
        }
    }

    private static Column collect(Column me, Port from, Report report, Effects<Message, Leader> effects) {
        if (!(me.ring() instanceof KnownSizeR1.Won)) {
            effects.send(from.opposite(), report);
            return me;
        }
        Optional<Long> best = larger(me.best(), report.best());
        if (me.reportsDue() == 1) {
            effects.output(new Leader(best.orElseThrow()));
        }
        return new Column(me.ring(), me.held(), me.reportsDue() - 1, best);
    }

    private static Optional<Long> larger(Optional<Long> one, Optional<Long> other) {
        return one.isEmpty() || (other.isPresent() && other.get() > one.get()) ? other : one;
    }
}
