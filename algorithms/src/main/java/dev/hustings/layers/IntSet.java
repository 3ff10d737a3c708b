package dev.hustings.layers;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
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

    /** With the member, or without it. */
    public IntSet with(int member, boolean included) {
        return included ? with(member) : without(member);
    }

    public IntSet without(int member) {
        if (!contains(member)) {
            return this;
        }
        long[] fewer = words.clone();
        fewer[member >> 6] &= ~(1L << member);
        return trimmed(fewer);
    }

    public IntSet filter(IntPredicate keeps) {
        long[] kept = words.clone();
        for (int member = first(); member >= 0; member = after(member)) {
            kept[member >> 6] &= keeps.test(member) ? -1 : ~(1L << member);
        }
        return trimmed(kept);
    }

    public IntSet union(IntSet other) {
        if (other.words.length > words.length) {
            return other.union(this);
        }
        if (containsAll(other)) {
            return this;
        }
        long[] both = words.clone();
        for (int i = 0; i < other.words.length; i++) {
            both[i] |= other.words[i];
        }
        return new IntSet(both);
    }

    public IntSet intersection(IntSet other) {
        long[] common = Arrays.copyOf(words, Math.min(words.length, other.words.length));
        for (int i = 0; i < common.length; i++) {
            common[i] &= other.words[i];
        }
        return trimmed(common);
    }

    public IntSet minus(IntSet other) {
        long[] rest = words.clone();
        for (int i = 0; i < Math.min(rest.length, other.words.length); i++) {
            rest[i] &= ~other.words[i];
        }
        return trimmed(rest);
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
        return after(-1);
    }

    /** The least member above this number, or -1 if there is none. */
    public int after(int number) {
        long wanted = -1L << (number + 1);
        for (int i = (number + 1) >> 6; i < words.length; i++, wanted = -1) {
            if ((words[i] & wanted) != 0) {
                return 64 * i + Long.numberOfTrailingZeros(words[i] & wanted);
            }
        }
        return -1;
    }

    /** Takes the members in ascending order. */
    public void forEach(IntConsumer action) {
        for (int member = first(); member >= 0; member = after(member)) {
            action.accept(member);
        }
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
        return BitSet.valueOf(words).toString();
    }

    private static IntSet trimmed(long[] words) {
        int length = words.length;
        while (length > 0 && words[length - 1] == 0) {
            length--;
        }
        return length == 0 ? EMPTY : new IntSet(length == words.length ? words : Arrays.copyOf(words, length));
    }
}
