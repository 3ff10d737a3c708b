package dev.hustings.fuzz;

import dev.hustings.problem.Lineup;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Places dead links where they hurt: evenly, around the strongest ids, in a cluster, or along a cut. */
final class DeadLinkPlacement {
    private final Topology topology;
    private final int count;
    private final Set<Channel> dead = new LinkedHashSet<>();

    private DeadLinkPlacement(Topology topology, int count) {
        this.topology = topology;
        this.count = count;
    }

    /** One direction of each of exactly {@code count} links. */
    static Collection<Channel> draw(Lineup lineup, int count, Dice dice) {
        Topology topology = lineup.topology();
        var placement = new DeadLinkPlacement(topology, count);
        int size = topology.size();
        int first = dice.below(size);
        switch (dice.below(6)) {
            case 0 ->
                placement.sever(
                        IntStream.range(0, size)
                                .boxed()
                                .sorted(Comparator.comparingLong(lineup::id).reversed())
                                .mapToInt(position -> position),
                        neighbour -> true);
            case 1 ->
                placement.sever(
                        IntStream.range(0, size).map(offset -> (first + offset) % size), neighbour -> dice.chance(0.6));
            case 2 -> {
                int length = 1 + dice.below((size + 1) / 2);
                placement.sever(
                        IntStream.range(0, length).map(offset -> (first + offset) % size),
                        neighbour -> Math.floorMod(neighbour - first, size) >= length);
            }
            default -> {}
        }
        // The links drawn here are distinct, so enough of them are new to make up the count.
        long[] links = dice.sample(count, topology.linkCount());
        dice.shuffle(links);
        LongStream.of(links).mapToObj(topology::link).forEach(placement::add);
        return placement.dead;
    }

    private void sever(IntStream positions, IntPredicate neighbours) {
        positions.takeWhile(position -> dead.size() < count).forEach(position -> {
            for (int port = 0; port < topology.degree(position); port++) {
                int neighbour = topology.neighbour(position, port);
                if (neighbours.test(neighbour)) {
                    add(topology.channel(position, neighbour));
                }
            }
        });
    }

    private void add(Channel channel) {
        if (dead.size() < count && !dead.contains(topology.reverse(channel))) {
            dead.add(channel);
        }
    }
}
