package dev.hustings.algorithm;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What the choice of an election rests on: the topology, what processors know, and the faults to tolerate. Immutable;
 * each method that describes more of it returns a changed copy.
 *
 * @param lower a bound on the size that every processor knows; 1 if they know none
 * @param upper likewise; empty if they know none
 * @param deadLinks the most links that are dead from the start
 * @param otherFaults the kinds of fault to tolerate besides dead links
 */
public record Situation(
        Topology topology,
        int lower,
        OptionalInt upper,
        boolean knowsNeighbours,
        int deadLinks,
        DeadLinks deadLinksAre,
        Set<FaultKind> otherFaults) {

    /** What becomes of a send on a dead link. */
    public enum DeadLinks {
        /** It is lost, and the sender cannot tell the link from a slow one. */
        SILENT,
        /** The sender is told that it failed. */
        REPORTED
    }

    public Situation {
        if (lower < 1 || lower > topology.size() || upper.orElse(topology.size()) < topology.size()) {
            throw new BadInputException("bounds on the size need 1 <= lower <= size <= upper, but lower=" + lower
                    + (upper.isPresent() ? ", upper=" + upper.getAsInt() : "") + " and the size is " + topology.size());
        }
        Text.inRange("the number of dead links on " + topology, deadLinks, 0, (int)
                Math.min(topology.linkCount(), Integer.MAX_VALUE));
        otherFaults = Set.copyOf(otherFaults);
    }

    /**
     * Processors know the size but not their neighbours' ids, and nothing fails. Dead links would be silent on a ring or
     * a mesh, and reported elsewhere, as in the papers on each.
     */
    public static Situation on(Topology topology) {
        boolean silent = Shape.RING.accepts(topology) || Shape.MESH.accepts(topology);
        int size = topology.size();
        return new Situation(
                topology,
                size,
                OptionalInt.of(size),
                false,
                0,
                silent ? DeadLinks.SILENT : DeadLinks.REPORTED,
                Set.of());
    }

    public Situation knowingSizeBetween(int least, int most) {
        return new Situation(
                topology, least, OptionalInt.of(most), knowsNeighbours, deadLinks, deadLinksAre, otherFaults);
    }

    /** With no upper bound on the size. A lower bound of 1 says nothing. */
    public Situation knowingSizeAtLeast(int least) {
        return new Situation(
                topology, least, OptionalInt.empty(), knowsNeighbours, deadLinks, deadLinksAre, otherFaults);
    }

    /** Each processor knows the id behind each of its ports. */
    public Situation knowingNeighbours() {
        return new Situation(topology, lower, upper, true, deadLinks, deadLinksAre, otherFaults);
    }

    public Situation tolerating(int most, DeadLinks manner) {
        return new Situation(topology, lower, upper, knowsNeighbours, most, manner, otherFaults);
    }

    public Situation alsoTolerating(Set<FaultKind> kinds) {
        return new Situation(topology, lower, upper, knowsNeighbours, deadLinks, deadLinksAre, kinds);
    }

    public boolean knowsSize() {
        return upper.equals(OptionalInt.of(lower));
    }
}
