package dev.hustings.report;

import dev.hustings.input.Text;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Mesh;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Groups of neighbouring processors, few enough to draw: blocks of a mesh, or else runs of positions. */
final class Bands {
    private static final int MOST_BLOCKS_A_SIDE = 12;
    private static final int MOST = MOST_BLOCKS_A_SIDE * MOST_BLOCKS_A_SIDE;

    /** The chords of a large ring are drawn between fewer bands, so that they can be told apart. */
    private static final int MOST_RUNS = 72;

    private static final int MOST_LINKS = 1000;

    private final Lineup lineup;
    private final Topology topology;
    private final int side;
    private final int blocksASide;
    private final int count;
    private final long[] crossings;

    Bands(Lineup lineup) {
        this.lineup = lineup;
        topology = lineup.topology();
        side = topology instanceof Mesh mesh ? mesh.side() : 0;
        blocksASide = Math.min(side, MOST_BLOCKS_A_SIDE);
        count = lineup.size() <= MOST ? lineup.size() : side > 0 ? MOST : MOST_RUNS;
        crossings = new long[count * count];
    }

    int count() {
        return count;
    }

    int of(int position) {
        return side == 0
                ? (int) ((long) position * count / lineup.size())
                : position / side * blocksASide / side * blocksASide + position % side * blocksASide / side;
    }

    /** Notes a message from one band to another. */
    void crossed(int from, int to) {
        crossings[Math.min(from, to) * count + Math.max(from, to)]++;
    }

    List<Integer> sizes() {
        return IntStream.range(0, count)
                .mapToObj(band -> side == 0
                        ? share(band, lineup.size(), count)
                        : share(band / blocksASide, side, blocksASide) * share(band % blocksASide, side, blocksASide))
                .toList();
    }

    /** How many dead links have an end in each band. */
    List<Integer> deadLinks() {
        int[] dead = new int[count];
        for (Channel link : lineup.deadLinks()) {
            IntStream.of(of(link.from()), of(topology.receiver(link)))
                    .distinct()
                    .forEach(band -> dead[band]++);
        }
        return Arrays.stream(dead).boxed().toList();
    }

    Drawing drawing() {
        if (count == lineup.size()) {
            return Drawing.of(lineup);
        }
        List<Drawing.Node> nodes = IntStream.range(0, count)
                .mapToObj(band -> new Drawing.Node(name(band), "", ""))
                .toList();
        if (side > 0 || Shape.RING.accepts(topology)) {
            return Drawing.of(side > 0 ? Topology.mesh(blocksASide) : Topology.ring(count), nodes);
        }
        return new Drawing("chords", 0, 0, nodes, busiestPairs(), 0);
    }

    private List<List<Integer>> busiestPairs() {
        return IntStream.range(0, crossings.length)
                .filter(pair -> crossings[pair] > 0 && pair / count != pair % count)
                .boxed()
                .sorted(Comparator.comparingLong(pair -> -crossings[pair]))
                .limit(MOST_LINKS)
                .map(pair -> List.of(pair / count, pair % count))
                .toList();
    }

    private String name(int band) {
        return side == 0
                ? "positions " + range(band, lineup.size(), count)
                : "rows " + range(band / blocksASide, side, blocksASide) + ", columns "
                        + range(band % blocksASide, side, blocksASide);
    }

    private static String range(int part, int whole, int parts) {
        return Text.grouped(first(part, whole, parts)) + "–" + Text.grouped(first(part + 1, whole, parts) - 1);
    }

    private static int share(int part, int whole, int parts) {
        return first(part + 1, whole, parts) - first(part, whole, parts);
    }

    private static int first(int part, int whole, int parts) {
        return (int) (((long) part * whole + parts - 1) / parts);
    }
}
