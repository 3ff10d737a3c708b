package dev.hustings.chordal;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.problem.Lineup;
import dev.hustings.protocol.Protocol;
import dev.hustings.topology.Circulant;
import dev.hustings.topology.Shape;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * The elections for chordal rings, of which complete graphs and plain rings are cases. Any processors may start, and any
 * links may be dead. Each component that has a starter elects a leader, and its members learn who they are.
 */
public final class Chordal implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(chordal(), chordalFast());
    }

    /** Elects in O(n log n) messages, however many links are dead. The leader is a starter, not always the largest id. */
    public static Algorithm<MembershipResult> chordal() {
        return sectionTwo(MansSantoro::new);
    }

    /**
     * Elects in O(n) messages on a complete graph while no send fails, and otherwise falls back on {@link #chordal}. With
     * fewer chords it saves less. The leader need not be a starter.
     */
    public static Algorithm<MembershipResult> chordalFast() {
        return sectionThree(FastPath::new);
    }

    static Algorithm<MembershipResult> sectionTwo(Function<Chords, Protocol<?, ?, Membership>> protocol) {
        return section(
                2,
                "chordal",
                protocol,
                "3m log k + 5(m-1) - (k-1) for each component of m with k starters",
                ChordalBounds::mansSantoro);
    }

    static Algorithm<MembershipResult> sectionThree(Function<Chords, Protocol<?, ?, Membership>> protocol) {
        return section(
                3,
                "chordal-fast",
                protocol,
                "8n on a healthy complete graph, else O(n log n)",
                ChordalBounds::fastPath);
    }

    private static Algorithm<MembershipResult> section(
            int section,
            String name,
            Function<Chords, Protocol<?, ?, Membership>> protocol,
            String formula,
            ToLongFunction<Lineup> bound) {
        return Algorithm.named(name, MembershipElection.PER_COMPONENT)
                .source("Mans and Santoro (1994), section " + section)
                .runsOn(Shape.CHORDAL_RING)
                .knows("the size, and how far along the ring each link leads")
                .tolerates(
                        "any number of dead links that report a failed send",
                        known -> Tolerance.any(FaultKind.DEAD_LINK))
                .detectsFailedSends()
                .bound(formula, (known, lineup) -> bound.applyAsLong(lineup))
                .build(known -> protocol.apply(new Chords((Circulant) known.topology())));
    }
}
