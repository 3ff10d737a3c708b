package dev.hustings.topology;

import static java.util.stream.Collectors.joining;

import dev.hustings.input.Text;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A ring with chords, of which the complete graph is the densest. Ports are in order of their offsets, so port 0 leads
 * to the next position. A chord of half the size is one link and one port.
 */
public final class ChordalRing implements Circulant {
    /** A complete graph keeps its offsets, so its size is limited to what can be listed at once. */
    private static final int MAX_COMPLETE_SIZE = 1_000_000;

    private final int size;
    private final int[] offsets;

    private ChordalRing(int size, int[] offsets) {
        this.size = size;
        this.offsets = offsets;
    }

    static ChordalRing withChords(int size, int... chords) {
        Text.inRange("the size of a chordal ring", size, 3, MAX_SIZE);
        for (int chord : chords) {
            Text.inRange("a chord of a ring of " + size, chord, 1, size - 1);
        }
        int[] offsets = IntStream.concat(IntStream.of(1), IntStream.of(chords))
                .flatMap(chord -> IntStream.of(chord, size - chord))
                .distinct()
                .sorted()
                .toArray();
        return new ChordalRing(size, offsets);
    }

    static ChordalRing complete(int size) {
        Text.inRange("the size of a complete graph", size, 1, MAX_COMPLETE_SIZE);
        return new ChordalRing(size, IntStream.range(1, size).toArray());
    }

    public boolean isComplete() {
        return offsets.length == size - 1;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public long linkCount() {
        return (long) size * offsets.length / 2;
    }

    @Override
    public int degree(int position) {
        return offsets.length;
    }

    @Override
    public int maxDegree() {
        return offsets.length;
    }

    @Override
    public int offset(int port) {
        return offsets[port];
    }

    @Override
    public int neighbour(int position, int port) {
        int ahead = position + offsets[port];
        return ahead >= size ? ahead - size : ahead;
    }

    @Override
    public int arrivalPort(int position, int port) {
        return offsets.length - 1 - port;
    }

    @Override
    public Channel link(long index) {
        return new Channel((int) (index % size), (int) (index / size));
    }

    @Override
    public Channel channel(int from, int to) {
        int port = Arrays.binarySearch(offsets, Math.floorMod(requirePosition(to) - requirePosition(from), size));
        return port >= 0 ? new Channel(from, port) : Circulant.super.channel(from, to);
    }

    @Override
    public List<Topology> smaller() {
        if (isComplete()) {
            return Sizes.below(size, 1)
                    .<Topology>mapToObj(ChordalRing::complete)
                    .toList();
        }
        return Sizes.below(size, 3)
                .<Topology>mapToObj(
                        n -> withChords(n, chords().filter(chord -> chord < n).toArray()))
                .toList();
    }

    @Override
    public String spec() {
        if (isComplete()) {
            return "complete:" + size;
        }
        String chords = chords().mapToObj(Integer::toString).collect(joining(","));
        return "chordal:" + size + ":" + (chords.isEmpty() ? "1" : chords);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChordalRing ring && size == ring.size && Arrays.equals(offsets, ring.offsets);
    }

    @Override
    public int hashCode() {
        return 31 * size + Arrays.hashCode(offsets);
    }

    @Override
    public String toString() {
        return spec();
    }

    private IntStream chords() {
        return IntStream.of(offsets).filter(offset -> offset > 1 && offset <= size / 2);
    }
}
