package dev.hustings.checker;

import dev.hustings.random.Dice;
import java.util.Arrays;
import java.util.stream.LongStream;

/** A few states, each packed into about a byte a slot and hashed, on their way into a {@link StateSet}. */
final class Batch {
    static final int CAPACITY = 32;

    private static final int MOST_BYTES_A_SLOT = 5;

    private final byte[] packed;
    private final int[] starts = new int[CAPACITY + 1];
    private final long[] hashes = new long[CAPACITY];
    private final int[] parents = new int[CAPACITY];

    /** A state's hash is a weighted sum, whose terms, unlike a chain's, do not wait for each other. */
    private final long[] weights;

    private int size;

    Batch(int width) {
        this.packed = new byte[CAPACITY * MOST_BYTES_A_SLOT * width];
        this.weights =
                LongStream.range(0, width).map(slot -> Dice.mix(slot, 1) | 1).toArray();
    }

    static void unpack(byte[] bytes, int from, int[] state) {
        int at = from;
        for (int slot = 0; slot < state.length; slot++) {
            int value = 0;
            int shift = 0;
            for (; bytes[at] < 0; shift += 7) {
                value |= (bytes[at++] & 0x7F) << shift;
            }
            state[slot] = value | (bytes[at++] << shift);
        }
    }

    void add(int[] state, int parent) {
        int at = starts[size];
        long hash = 0;
        for (int slot = 0; slot < state.length; slot++) {
            int value = state[slot];
            hash += value * weights[slot];
            if (value < 0x80) {
                packed[at++] = (byte) value;
            } else if (value < 0x4000) {
                packed[at++] = (byte) (value | 0x80);
                packed[at++] = (byte) (value >>> 7);
            } else {
                at = packLarge(value, at);
            }
        }
        parents[size] = parent;
        hashes[size] = Dice.mix(hash, 0);
        starts[++size] = at;
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }

    long hash(int item) {
        return hashes[item];
    }

    int parent(int item) {
        return parents[item];
    }

    int length(int item) {
        return starts[item + 1] - starts[item];
    }

    void copyTo(int item, byte[] bytes, int from) {
        System.arraycopy(packed, starts[item], bytes, from, length(item));
    }

    // No packed state is a prefix of another, so comparing this one's length is enough.
    boolean isAt(int item, byte[] bytes, int from) {
        return Arrays.equals(
                packed, starts[item], starts[item + 1], bytes, from, Math.min(bytes.length, from + length(item)));
    }

    private int packLarge(int value, int from) {
        int at = from;
        int rest = value;
        for (; rest >= 0x80; rest >>>= 7) {
            packed[at++] = (byte) (rest | 0x80);
        }
        packed[at++] = (byte) rest;
        return at;
    }
}
