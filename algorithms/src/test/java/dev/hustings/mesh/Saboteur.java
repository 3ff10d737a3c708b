package dev.hustings.mesh;

import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Port;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Picks the links whose loss hurts M1 and M2 most. The general fuzzer knows nothing of rows, columns or tracks. */
final class Saboteur {
    private final Mesh mesh;
    private final Dice dice;

    Saboteur(Mesh mesh, Dice dice) {
        this.mesh = mesh;
        this.dice = dice;
    }

    /** Exactly this many distinct links. */
    List<Channel> links(int count) {
        Stream<Channel> chosen = switch (dice.below(6)) {
            case 0 -> perRing(1, Mesh.DOWN);
            case 1 -> perRing(1, Mesh.RIGHT);
            case 2 -> perRing(2, dice.pick(List.of(Mesh.RIGHT, Mesh.DOWN)));
            case 3 -> shuffled(Stream.concat(perRing(1, Mesh.RIGHT), perRing(1, Mesh.DOWN)));
            case 4 -> aroundBlock(1 + dice.below(mesh.side() - 1), 1 + dice.below(mesh.side()));
            default -> oneOnEachTrack(count);
        };
        Stream<Channel> others = shuffled(LongStream.range(0, mesh.linkCount()).mapToObj(mesh::link));
        return Stream.concat(chosen, others).distinct().limit(count).toList();
    }

    /** One link of each ring stops DG there, and two stop R1. Half of the time they line up, as a wall. */
    private Stream<Channel> perRing(int each, Port direction) {
        boolean wall = dice.chance(0.5);
        long[] lined = dice.sample(each, mesh.side());
        int first = dice.below(mesh.side());
        return IntStream.range(first, first + mesh.side())
                .boxed()
                .flatMap(ring -> LongStream.of(wall ? lined : dice.sample(each, mesh.side()))
                        .mapToObj(along -> direction.equals(Mesh.RIGHT)
                                ? link(ring, (int) along, direction)
                                : link((int) along, ring, direction)));
    }

    private Stream<Channel> aroundBlock(int height, int width) {
        int top = dice.below(mesh.side());
        int left = dice.below(mesh.side());
        return shuffled(Stream.concat(
                IntStream.range(top, top + height)
                        .boxed()
                        .flatMap(row ->
                                Stream.of(link(row, left - 1, Mesh.RIGHT), link(row, left + width - 1, Mesh.RIGHT))),
                IntStream.range(left, left + width)
                        .boxed()
                        .flatMap(column -> Stream.of(
                                link(top - 1, column, Mesh.DOWN), link(top + height - 1, column, Mesh.DOWN)))));
    }

    /** Spoils all but one cross of some segment of count + 1, each in its row or in its column. */
    private Stream<Channel> oneOnEachTrack(int count) {
        int row = dice.below(mesh.side());
        int column = dice.below(mesh.side());
        int spared = dice.below(count + 1);
        return IntStream.rangeClosed(0, count)
                .filter(member -> member != spared)
                .mapToObj(member -> dice.chance(0.5)
                        ? link(row - member, dice.below(mesh.side()), Mesh.RIGHT)
                        : link(dice.below(mesh.side()), column + member, Mesh.DOWN));
    }

    private Channel link(int row, int column, Port direction) {
        return new Channel(
                Math.floorMod(row, mesh.side()) * mesh.side() + Math.floorMod(column, mesh.side()), direction.index());
    }

    private Stream<Channel> shuffled(Stream<Channel> links) {
        List<Channel> listed = links.toList();
        long[] order = LongStream.range(0, listed.size()).toArray();
        dice.shuffle(order);
        return LongStream.of(order).mapToObj(index -> listed.get((int) index));
    }
}
