package dev.hustings.checker;

import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;

/** Gives each distinct value one canonical node and a small number, so that a global state is a vector of ints. */
final class Catalogue<K, N> {
    private final Map<K, N> nodes = new ConcurrentHashMap<>();
    private final BiFunction<Integer, K, N> factory;
    private volatile Object[] byNumber = new Object[16];
    private int size;

    Catalogue(BiFunction<Integer, K, N> factory) {
        this.factory = factory;
    }

    /** Thread-safe. The first value gets number 0. */
    N intern(K value) {
        N node = nodes.get(value);
        return node != null ? node : add(value);
    }

    @SuppressWarnings("unchecked") // Only nodes are stored.
    N get(int number) {
        return (N) byNumber[number];
    }

    synchronized int size() {
        return size;
    }

    private synchronized N add(K value) {
        N node = nodes.get(value);
        if (node == null) {
            node = factory.apply(size, value);
            Object[] grown = size == byNumber.length ? Arrays.copyOf(byNumber, 2 * size) : byNumber;
            grown[size++] = node;
            byNumber = grown;
            nodes.put(value, node);
        }
        return node;
    }
}
