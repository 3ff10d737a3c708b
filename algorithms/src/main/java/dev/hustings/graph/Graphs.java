package dev.hustings.graph;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Route;
import dev.hustings.ring.RingBounds;
import java.util.List;

/** Election on any graph. */
public final class Graphs implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(ghs());
    }

    /**
     * Elects one leader in each component that has an initiator, with any number of dead links that report a failed
     * send. The leader is often not the largest id.
     */
    public static Algorithm<ElectionResult> ghs() {
        return Algorithm.named("ghs", Election.LEADER_PER_COMPONENT)
                .source("Gallager, Humblet and Spira (1983)")
                .tolerates("any dead links that report a failed send", known -> Tolerance.any(FaultKind.DEAD_LINK))
                .detectsFailedSends()
                .bound("5n log n + 4e", (known, lineup) -> ghsBound(known))
                .build(DeclarationBroadcast.around(new Ghs(), Route.tree(Ghs::branches)));
    }

    /**
     * A working link carries two greetings, and two messages to reject it. There are at most log n levels, and at each
     * but the last a processor accounts for five messages; the last, the first Connect and the declaration make four.
     */
    private static long ghsBound(Knowledge known) {
        long workingLinks = known.topology().linkCount() - known.deadLinks();
        return 5L * known.size() * RingBounds.floorLog2(known.size()) + 4 * workingLinks;
    }
}
