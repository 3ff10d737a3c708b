package dev.hustings.mesh;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.input.Text;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Route;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Shape;
import java.util.List;
import java.util.OptionalInt;

/**
 * The election algorithms for wrap-around meshes with silently dead links. Processors that are cut off stay undecided.
 * Any processors may start, so long as one of them is not cut off.
 *
 * <p>Too many dead links, links that die in mid-run, lost or reordered messages and crashes can stall either algorithm,
 * but never make it elect twice.
 */
public final class Meshes implements AlgorithmProvider {
    private static final String SIDE = "side";

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(m1(), m2());
    }

    /** Elects despite fewer dead links than the mesh's side, knowing their number. The leader depends on the schedule. */
    public static Algorithm<ElectionResult> m1() {
        return onMesh("m1", "6.3")
                .knows("a bound t on the dead links")
                .option("t", "the most dead links, less than the side (default: the number of dead links)")
                .tolerates(
                        "up to t silently dead links (t < side)",
                        known -> Tolerance.upTo(t(known), FaultKind.DEAD_LINK))
                .bound("O(n log t)", (known, lineup) -> MeshBounds.m1(side(known), Math.min(t(known), side(known))))
                .build(known -> declaring(new M1(fewerThanTheSide(known))));
    }

    /** {@link #m1()} for processors that know only that at most {@code t} links are dead. */
    public static Algorithm<ElectionResult> m1(int t) {
        return m1().with("t", t);
    }

    /** Elects despite fewer dead links than twice the mesh's side. The leader depends on the schedule. */
    public static Algorithm<ElectionResult> m2() {
        return onMesh("m2", "6.4")
                .option("t", "the most dead links, which is checked but not needed (default: the number of dead links)")
                .option(SIDE, "the side of the mesh, if processors are told it (default: they measure it)")
                .tolerates(
                        "fewer than 2*side silently dead links",
                        known -> Tolerance.upTo(2 * side(known) - 1, FaultKind.DEAD_LINK))
                .bound("O(n log n)", (known, lineup) -> MeshBounds.m2(side(known)))
                .build(known -> {
                    requireElectionPossible("m2", "2*side", known);
                    return declaring(new M2(toldSide(known)));
                });
    }

    /** {@link #m2()}, refused on a mesh that is too small for {@code t} dead links. */
    public static Algorithm<ElectionResult> m2(int t) {
        return m2().with("t", t);
    }

    private static Algorithm.Builder<Leader, ElectionResult> onMesh(String name, String section) {
        return Algorithm.named(name, Election.ONE_LEADER_WHERE_REACHABLE)
                .source("Yi (1994), section " + section)
                .runsOn(Shape.MESH)
                .safeUnder(
                        FaultKind.DEAD_LINK,
                        FaultKind.CUT,
                        FaultKind.PARTITION,
                        FaultKind.LOSS,
                        FaultKind.REORDERING,
                        FaultKind.CRASH);
    }

    private static Protocol<?, ?, Leader> declaring(Protocol<?, ?, Leader> contest) {
        return DeclarationBroadcast.around(contest, Route.flood());
    }

    private static int side(Knowledge known) {
        return ((Mesh) known.topology()).side();
    }

    private static int t(Knowledge known) {
        return known.count("t", 0, known.deadLinks());
    }

    private static int fewerThanTheSide(Knowledge known) {
        int t = t(known);
        requireElectionPossible("m1", SIDE, known);
        known.require(
                t < side(known) || t >= 2 * side(known),
                () -> tooMany("m1", SIDE, known) + ": every column may have a dead link (Yi, Theorem 6.3.1)."
                        + " Use m2, which tolerates up to " + (2 * side(known) - 1) + ".");
        // Even a forced run ends here: a longer segment would only wind round its column, at a cost that grows.
        return Text.inRange(
                "t on " + known.topology(), t, 0, (int) known.topology().linkCount());
    }

    private static void requireElectionPossible(String name, String limit, Knowledge known) {
        known.require(
                t(known) < 2 * side(known),
                () -> tooMany(name, limit, known) + ": with " + 2 * side(known)
                        + " or more dead links no algorithm can elect without knowing the size (Yi, Theorem 6.5.1)."
                        + " Allow fewer dead links, or use a larger mesh.");
    }

    private static String tooMany(String name, String limit, Knowledge known) {
        return name + " needs t < " + limit + ", but t=" + t(known)
                + (known.text("t").isPresent() ? "" : " (the number of dead links)") + " on " + known.topology();
    }

    private static OptionalInt toldSide(Knowledge known) {
        if (known.text(SIDE).isEmpty()) {
            return OptionalInt.empty();
        }
        int told = known.count(SIDE, 2, side(known));
        known.require(
                told == side(known),
                () -> "m2 needs the true side, but side=" + told + " on " + known.topology()
                        + ". Correct it, or leave it unset for processors to measure.");
        return OptionalInt.of(told);
    }
}
