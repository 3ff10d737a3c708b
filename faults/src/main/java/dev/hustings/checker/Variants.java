package dev.hustings.checker;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Grant;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;

/** Each order of ids with each set of dead links, fewest dead links first, made as they are asked for. Thread-safe. */
final class Variants<R extends Result> {
    /** A scenario with its place in the sequence. */
    record Variant<R extends Result>(long index, Scenario<R> scenario) {}

    private final Scenario<R> base;
    private final Topology topology;
    private final boolean allIds;
    private final int mostDead;

    /** How many leading ids never move. */
    private final int pinned;

    private final long[] ids;
    private long[] dead = new long[0];
    private long index;
    private boolean exhausted;

    Variants(Scenario<R> base, boolean allIds, int mostDead, boolean usesSymmetry) {
        this.base = base;
        this.topology = base.network().layout();
        this.allIds = allIds;
        this.mostDead = (int) Math.min(mostDead, topology.linkCount());
        this.pinned = usesSymmetry && looksAlikeFromEveryPosition(base) ? 1 : 0;
        this.ids = LongStream.rangeClosed(1, base.network().topology().size()).toArray();
    }

    synchronized Optional<Variant<R>> next() {
        if (exhausted) {
            return Optional.empty();
        }
        Scenario<R> scenario = allIds ? base.withNetwork(base.network().withIds(ids)) : base;
        if (dead.length > 0) {
            scenario = scenario.plus(List.of(Faults.dead(
                    Links.of(LongStream.of(dead).mapToObj(topology::link).toList(), topology))));
        }
        exhausted = !(allIds && nextOrder()) && !nextDeadLinks();
        return Optional.of(new Variant<>(index++, scenario));
    }

    /** Whether there are enough variants to keep every core busy with one of its own. */
    boolean areMany() {
        return (allIds && ids.length - pinned > 2) || (mostDead > 0 && topology.linkCount() > 3);
    }

    /** Then every order of ids is a rotation of one that has id 1 at position 0. */
    private static boolean looksAlikeFromEveryPosition(Scenario<?> scenario) {
        Network<?> network = scenario.network();
        return (Shape.CHORDAL_RING.accepts(network.topology()) || Shape.MESH.accepts(network.topology()))
                && network.initiators().equals(Initiators.ALL)
                && !network.algorithm().assumptions().grants().contains(Grant.POSITION)
                && scenario.faults().stream().allMatch(fault -> fault.target() instanceof Links.All);
    }

    /** The next permutation in lexicographic order; after the last, the first again. */
    private boolean nextOrder() {
        int rise = ids.length - 2;
        while (rise >= pinned && ids[rise] > ids[rise + 1]) {
            rise--;
        }
        boolean more = rise >= pinned;
        if (more) {
            int larger = ids.length - 1;
            while (ids[larger] < ids[rise]) {
                larger--;
            }
            long moved = ids[rise];
            ids[rise] = ids[larger];
            ids[larger] = moved;
        }
        Arrays.sort(ids, more ? rise + 1 : 0, ids.length);
        return more;
    }

    private boolean nextDeadLinks() {
        int movable = dead.length - 1;
        while (movable >= 0 && dead[movable] == topology.linkCount() - dead.length + movable) {
            movable--;
        }
        if (movable < 0) {
            dead = LongStream.rangeClosed(0, dead.length).toArray();
            return dead.length <= mostDead;
        }
        dead[movable]++;
        for (int later = movable + 1; later < dead.length; later++) {
            dead[later] = dead[later - 1] + 1;
        }
        return true;
    }
}
