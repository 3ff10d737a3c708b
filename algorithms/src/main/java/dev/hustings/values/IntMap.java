package dev.hustings.values;

import static java.util.Objects.requireNonNull;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Internal: an immutable map from small numbers that are not negative, such as positions, which are never removed. A
 * group protocol looks a position up several times in each step, and this takes one or two array reads where a
 * persistent tree takes one node for each doubling of the group. It iterates in order of key. Unlike a {@link PersistentArray}
 * it has no length, so a member that has heard from few others keeps little.
 */
public final class IntMap<V> extends AbstractMap<Integer, V> {
    private static final int BITS = 4;
    private static final int MASK = (1 << BITS) - 1;
    private static final Object[] BARE = {};

    /** A trie on the digits of the key. A node is only as long as its last child needs. */
    private final @Nullable Object[] root;

    /** Where the root's digit is in a key. */
    private final int shift;

    private IntMap(@Nullable Object[] root, int shift) {
        this.root = root;
        this.shift = shift;
    }

    public static <V> IntMap<V> empty() {
        return new IntMap<>(BARE, 0);
    }

    /** The map itself, if it is one of these. */
    public static <V> IntMap<V> copyOf(Map<Integer, V> map) {
        if (map instanceof IntMap<V> same) {
            return same;
        }
        IntMap<V> copy = empty();
        for (var entry : map.entrySet()) {
            copy = copy.with(entry.getKey(), entry.getValue());
        }
        return copy;
    }

    @SuppressWarnings("unchecked") // The lowest nodes hold only what with() was given.
    public @Nullable V at(int key) {
        @Nullable Object[] node = root;
        int digit = key >>> shift;
        for (int below = shift - BITS; below >= 0; below -= BITS) {
            node = child(node, digit);
            digit = (key >>> below) & MASK;
        }
        return digit >= 0 && digit < node.length ? (V) node[digit] : null;
    }

    public V at(int key, V fallback) {
        V value = at(key);
        return value == null ? fallback : value;
    }

    public IntMap<V> with(int key, V value) {
        Objects.checkIndex(key, Integer.MAX_VALUE);
        return key >>> shift > MASK
                ? new IntMap<V>(new Object[] {root}, shift + BITS).with(key, value)
                : new IntMap<>(with(root, shift, key, value), shift);
    }

    @Override
    public @Nullable V get(@Nullable Object key) {
        return key instanceof Integer number ? at(number) : null;
    }

    /** A copy, made in one pass. */
    @Override
    public Set<Map.Entry<Integer, V>> entrySet() {
        List<Map.Entry<Integer, V>> entries = new ArrayList<>();
        collect(root, shift, 0, entries);
        return new AbstractSet<>() {
            @Override
            public Iterator<Map.Entry<Integer, V>> iterator() {
                return Collections.unmodifiableList(entries).iterator();
            }

            @Override
            public int size() {
                return entries.size();
            }
        };
    }

    private void collect(@Nullable Object[] node, int shift, int prefix, List<Map.Entry<Integer, V>> entries) {
        for (int digit = 0; digit < node.length; digit++) {
            int key = prefix | (digit << shift);
            if (shift > 0) {
                collect(child(node, digit), shift - BITS, key, entries);
            } else if (node[digit] != null) {
                entries.add(Map.entry(key, requireNonNull(at(key))));
            }
        }
    }

    private static @Nullable Object[] with(@Nullable Object[] node, int shift, int key, Object value) {
        int digit = (key >>> shift) & MASK;
        @Nullable Object[] copy = Arrays.copyOf(node, Math.max(node.length, digit + 1));
        copy[digit] = shift == 0 ? value : with(child(node, digit), shift - BITS, key, value);
        return copy;
    }

    private static @Nullable Object[] child(@Nullable Object[] node, int digit) {
        Object child = digit < node.length ? node[digit] : null;
        return child == null ? BARE : (Object[]) child;
    }
}
