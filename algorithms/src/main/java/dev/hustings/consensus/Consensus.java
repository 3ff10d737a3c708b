package dev.hustings.consensus;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.input.Text;
import dev.hustings.layers.FailureDetector;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.topology.Shape;
import java.util.List;
import java.util.function.IntFunction;

/** Consensus whose pattern of messages is set only by delays. Each processor proposes its id. */
public final class Consensus implements AlgorithmProvider {
    private static final int UNBOUNDED = Integer.MAX_VALUE;

    /** A vote has a bit for each processor, so the memory of a run grows with the square of their number. */
    private static final int MOST_PROCESSORS = 10_000;

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(consensus());
    }

    /** With the {@code early} mutation, unless the setting {@code mutation} names others. */
    public static Algorithm<Decisions> consensus() {
        return described("consensus")
                .option(
                        "mutation",
                        "early (default), centralized, ring or gossip; a list is dealt out to the positions in turn,"
                                + " and ring/early changes from ring to early at the first tick")
                .build(known -> {
                    List<Mutation> dealt =
                            Mutations.parse(known.text("mutation").orElse("early"));
                    return protocol(known, position -> dealt.get(position % dealt.size()));
                });
    }

    /** With mutations of your own, one for each position, under a name of your own. */
    public static Algorithm<Decisions> consensus(String name, IntFunction<Mutation> mutations) {
        return described(name).build(known -> protocol(known, mutations));
    }

    /** Internal: the faults that leave a majority able to agree in the end: crashes of a minority, and any that pass. */
    public static Tolerance toleranceOfMajority(int size) {
        return Tolerance.upTo((size - 1) / 2, FaultKind.CRASH)
                .andAny(
                        FaultKind.RESTART,
                        FaultKind.CUT,
                        FaultKind.PARTITION,
                        FaultKind.LOSS,
                        FaultKind.DUPLICATION,
                        FaultKind.REORDERING,
                        FaultKind.SUSPICION);
    }

    private static Algorithm.Builder<Stance, Decisions> described(String name) {
        return FailureDetector.Timeouts.declare(Algorithm.named(name, DecisionTask.CONSENSUS))
                .source("in the style of Pereira and Oliveira's mutable consensus")
                .runsOn(Shape.COMPLETE)
                .knows("the size, and its position", Grant.POSITION)
                .option(
                        "rounds",
                        "the number of rounds; nobody leaves the last, so no crash is tolerated (default: no limit)")
                .whenChecked("rounds", 2)
                .whenChecked("timeout", 0)
                .tolerates(
                        "crashes of a minority, restarts, and link faults and false suspicions that end",
                        known -> rounds(known) == UNBOUNDED
                                ? toleranceOfMajority(known.size())
                                : toleranceOfMajority(known.size()).andUpTo(0, FaultKind.CRASH))
                .safeUnder(FaultKind.CRASH, FaultKind.RESTART, FaultKind.DEAD_LINK);
    }

    private static int rounds(Knowledge known) {
        return known.count("rounds", 1, UNBOUNDED);
    }

    private static Protocol<?, ?, Stance> protocol(Knowledge known, IntFunction<Mutation> mutations) {
        var timeouts = FailureDetector.Timeouts.from(known);
        int size = Text.inRange("the number of processors in a consensus", known.size(), 1, MOST_PROCESSORS);
        var consensus = new MutableConsensus(size, mutations, timeouts.period(), rounds(known) - 1);
        return FailureDetector.around(consensus, timeouts, consensus::watched);
    }
}
