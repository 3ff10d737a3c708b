package dev.hustings.choice;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Situation;
import dev.hustings.choice.Advice.None;
import dev.hustings.choice.Advice.Use;
import dev.hustings.chordal.Chordal;
import dev.hustings.graph.Graphs;
import dev.hustings.mesh.Meshes;
import dev.hustings.ring.Rings;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * Names the cheapest election that is safe in a situation. The cheapest is the one whose worst case grows most slowly;
 * among equals, the one that sends fewest messages on average or needs less knowledge.
 */
public final class Chooser {
    /** Up to this size the two laps that end chordal-fast cost more than its shortcuts save. */
    private static final int TOO_SMALL_FOR_SHORTCUTS = 16;

    private static final String IF_REPORTED =
            "If dead links report a failed send (dead-links = reported), any number can be tolerated.";

    private Chooser() {}

    public static Advice choose(Situation situation) {
        List<String> beyond = Stream.of(FaultKind.values())
                .filter(kind ->
                        situation.otherFaults().contains(kind) && !kind.onlySlows() && kind != FaultKind.DEAD_LINK)
                .map(FaultKind::plural)
                .toList();
        if (!beyond.isEmpty()) {
            return new None("no election in Hustings tolerates " + String.join(" or ", beyond)
                    + ", only delays and links that are dead from the start. Name an algorithm to see what it does.");
        }
        Topology topology = situation.topology();
        boolean silent = situation.deadLinks() > 0 && situation.deadLinksAre() == Situation.DeadLinks.SILENT;
        if (topology instanceof Mesh mesh && (silent || situation.deadLinks() < mesh.side())) {
            return onMesh(mesh.side(), situation);
        }
        if (Shape.RING.accepts(topology) && situation.deadLinks() == 0) {
            return onHealthyRing(topology);
        }
        if (silent) {
            return Shape.RING.accepts(topology)
                    ? onRingWithSilentLinks(situation)
                    : new None("Hustings tolerates silently dead links only on rings and meshes, and " + topology
                            + " is neither. " + IF_REPORTED);
        }
        return withReportingLinks(situation);
    }

    private static Advice onHealthyRing(Topology ring) {
        return Shape.UNIDIRECTIONAL_RING.accepts(ring)
                ? new Use(
                        Rings.dgs(),
                        "on an oriented ring without dead links it has the best mean cost, and 1.44 n log n at worst")
                : new Use(Rings.franklin(), "on an unoriented ring without dead links it costs 2n log n at worst");
    }

    /** Yi, Table 4. */
    private static Advice onRingWithSilentLinks(Situation situation) {
        int lower = situation.lower();
        OptionalInt upper = situation.upper();
        if (situation.deadLinks() > 1) {
            return new None(situation.deadLinks() + " silently dead links can split a ring into parts that cannot tell"
                    + " dead links from slow ones; r1 and r2 tolerate one (Yi, chapter 5). " + IF_REPORTED);
        }
        if (upper.isPresent() && 2L * lower > upper.getAsInt()) {
            return new Use(
                    situation.knowsSize() ? Rings.r1() : Rings.r1(lower, upper.getAsInt()),
                    "a ring with one silently dead link takes O(n log n) messages, which is optimal, when processors know "
                            + (situation.knowsSize() ? "its size" : "size bounds with lower > upper/2")
                            + " (Yi, Theorem 5.3.2)");
        }
        String bounds =
                "lower=" + lower + (upper.isPresent() ? " and upper=" + upper.getAsInt() : " and no upper bound");
        if (situation.knowsNeighbours()) {
            return new Use(
                    Rings.r2(lower),
                    "with " + bounds + " on the size, a ring with one silently dead link needs the neighbours' ids and"
                            + " O(n log n + (n - lower) n) messages, which is optimal (Yi, Theorem 5.5.1)");
        }
        return new None("no algorithm can elect safely on a ring with a silently dead link, with " + bounds
                + " on its size (Yi, Theorem 5.6.1). Processors need bounds with lower > upper/2, or their neighbours'"
                + " ids (knows = neighbours).");
    }

    /** Yi, chapter 6. */
    private static Advice onMesh(int side, Situation situation) {
        int t = situation.deadLinks();
        if (t < side) {
            return new Use(
                    Meshes.m1(t),
                    "a mesh with t=" + t
                            + " dead links, fewer than its side, takes O(n log t) messages even if they are"
                            + " silent (Yi, Theorem 6.3.2)");
        }
        if (t < 2 * side) {
            return new Use(
                    Meshes.m2(t),
                    "t=" + t + " silently dead links are too many for m1 on a mesh of side " + side
                            + ", but fewer than twice the side take O(n log n) messages (Yi, Theorem 6.4.1)");
        }
        return new None(
                "with t=" + t + " >= 2*side silently dead links, no algorithm can elect on a mesh without knowing"
                        + " its size (Yi, Theorem 6.5.1), and none in Hustings can by knowing it. " + IF_REPORTED);
    }

    private static Advice withReportingLinks(Situation situation) {
        Topology topology = situation.topology();
        String given = situation.deadLinks() > 0 ? ", given that dead links report a failed send" : "";
        if (!Shape.CHORDAL_RING.accepts(topology) || !situation.knowsSize()) {
            String why = Shape.CHORDAL_RING.accepts(topology) ? "without knowing the size" : "on any graph";
            return new Use(
                    Graphs.ghs(),
                    "it elects one leader in each component " + why + ", in O(n log n + e) messages" + given);
        }
        // Three ports are the ring and a chord of half of it, which is seldom short enough to take.
        if (situation.deadLinks() == 0 && topology.size() > TOO_SMALL_FOR_SHORTCUTS && topology.maxDegree() > 3) {
            return new Use(
                    Chordal.chordalFast(),
                    "while no link is dead it uses the chords as shortcuts, down to O(n) messages on a complete graph"
                            + " (Mans and Santoro, section 3)");
        }
        return new Use(
                Chordal.chordal(),
                "on a ring of known size it takes O(n log n) messages however many chords there are" + given
                        + " (Mans and Santoro, section 2)");
    }
}
