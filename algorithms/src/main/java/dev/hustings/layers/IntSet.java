package dev.hustings.layers;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A set of small numbers that are not negative, such as positions, at one bit each. Immutable.
 *
 * @param words as {@link BitSet#toLongArray} gives them; nobody may change them
 */
@SuppressWarnings("ArrayRecordComponent") // A record can cross the wire, and this one compares its array's contents.
public record IntSet(long[] words) {
    public static final IntSet EMPTY = new IntSet(new long[0]);

    public static IntSet of(int member) {
        return EMPTY.with(member);
    }

    public static IntSet of(IntStream members) {
        return new IntSet(members.collect(BitSet::new, BitSet::set, BitSet::or).toLongArray());
    }

    public boolean contains(int member) {
        return member >> 6 < words.length && (words[member >> 6] & (1L << member)) != 0;
    }

    public boolean isEmpty() {
        return words.length == 0;
    }

    public int size() {
        int size = 0;
        for (long word : words) {
            size += Long.bitCount(word);
        }
        return size;
    }

    public IntSet with(int member) {
        if (contains(member)) {
            return this;
        }
        long[] more = Arrays.copyOf(words, Math.max(words.length, (member >> 6) + 1));
        more[member >> 6] |= 1L << member;
        return new IntSet(more);
    }

    public IntSet without(int member) {
        return contains(member) ? minus(of(member)) : this;
    }

    public IntSet union(IntSet other) {
        if (other.words.length > words.length) {
            return other.union(this);
        }
        if (other.isEmpty()) {
            return this;
        }
        long[] both = words.clone();
        for (int i = 0; i < other.words.length; i++) {
            both[i] |= other.words[i];
        }
        return new IntSet(both);
    }

    public IntSet intersection(IntSet other) {
        return combined(other, BitSet::and);
    }

    public IntSet minus(IntSet other) {
        return other.isEmpty() ? this : combined(other, BitSet::andNot);
    }

    public boolean containsAll(IntSet other) {
        for (int i = 0; i < other.words.length; i++) {
            if (i >= words.length || (other.words[i] & ~words[i]) != 0) {
                return false;
            }
        }
        return true;
    }

    /** The least member, or -1 if there is none. */
    public int first() {
        for (int i = 0; i < words.length; i++) {
            if (words[i] != 0) {
                return 64 * i + Long.numberOfTrailingZeros(words[i]);
            }
        }
        return -1;
    }

    /** The members, ascending. */
    public IntStream stream() {
        return BitSet.valueOf(words).stream();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof IntSet set && Arrays.equals(words, set.words);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(words);
    }

    @Override
    public String toString() {
        return stream().mapToObj(Integer::toString).collect(joining(", ", "{", "}"));
    }

    private IntSet combined(IntSet other, BiConsumer<BitSet, BitSet> operation) {
        BitSet result = BitSet.valueOf(words);
        operation.accept(result, BitSet.valueOf(other.words));
        return new IntSet(result.toLongArray());
    }
}
