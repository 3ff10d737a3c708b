package dev.hustings.checker;

import dev.hustings.random.Dice;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The states seen so far, numbered in the order they were found, each with the state it was first reached from. A state
 * is packed into about a byte a slot, in large shared arrays, so that millions cost the collector nothing. States are
 * compared whole: no collision of hashes can hide one.
 */
final class StateSet {
    static final int NO_PARENT = -1;

    private static final int PAGE_BITS = 12;
    private static final int CHUNK_BYTES = 1 << 16;
    private static final int MOST_BYTES_A_SLOT = 5;

    /** Few enough to stay in a core's own cache, where the shared table cannot. */
    private static final int RECENT_ENTRIES = 1 << 15;

    /** Where some states' bytes are, and their parents. */
    private static final class Page {
        final byte[][] chunks = new byte[1 << PAGE_BITS][];
        final int[] offsets = new int[1 << PAGE_BITS];
        final int[] parents = new int[1 << PAGE_BITS];
    }

    /** A part of the hash table, with its own lock. An entry is a hash and a state's number plus one. */
    private static final class Shard {
        long[] entries = new long[64];
        int size;
    }

    private final int width;
    private final Shard[] shards;
    private final AtomicInteger size = new AtomicInteger();
    private volatile Page[] pages = new Page[0];

    StateSet(int width, boolean shared) {
        this.width = width;
        this.shards = Stream.generate(Shard::new).limit(shared ? 1024 : 1).toArray(Shard[]::new);
    }

    int size() {
        return size.get();
    }

    int parentOf(int number) {
        return pages[number >>> PAGE_BITS].parents[inPage(number)];
    }

    void load(int number, int[] state) {
        Page page = pages[number >>> PAGE_BITS];
        byte[] bytes = page.chunks[inPage(number)];
        int at = page.offsets[inPage(number)];
        for (int slot = 0; slot < width; slot++) {
            int value = 0;
            int shift = 0;
            for (; bytes[at] < 0; shift += 7) {
                value |= (bytes[at++] & 0x7F) << shift;
            }
            state[slot] = value | (bytes[at++] << shift);
        }
    }

    private static int inPage(int number) {
        return number & ((1 << PAGE_BITS) - 1);
    }

    private Page pageFor(int number) {
        Page[] known = pages;
        return number >>> PAGE_BITS < known.length ? known[number >>> PAGE_BITS] : addPages(number >>> PAGE_BITS);
    }

    private synchronized Page addPages(int last) {
        Page[] known = pages;
        if (last >= known.length) {
            Page[] more = Arrays.copyOf(known, last + 1 + known.length / 64);
            Arrays.setAll(more, index -> index < known.length ? known[index] : new Page());
            pages = more;
        }
        return pages[last];
    }

    /** One thread's way of adding states. */
    final class Adder {
        /** Entries that this thread met lately. Steps that commute lead to one state soon after each other. */
        private long[] recent = new long[0];

        private byte[] chunk = new byte[0];
        private int start;
        private int end;

        /** The state's number if it is new; otherwise the complement ({@code ~}) of the number it has. */
        int add(int[] state, int parent) {
            long hash = pack(state);
            if (recent.length == 0) {
                return addPacked(hash, parent);
            }
            int slot = (int) (hash >>> 10) & (recent.length - 1);
            long entry = recent[slot];
            if (entry != 0 && entry >>> 32 == hash >>> 32 && isPacked((int) entry - 1)) {
                return ~((int) entry - 1);
            }
            int number = addPacked(hash, parent);
            recent[slot] = (hash & 0xFFFFFFFF00000000L) | ((number < 0 ? ~number : number) + 1L);
            return number;
        }

        private int addPacked(long hash, int parent) {
            Shard shard = shards[(int) hash & (shards.length - 1)];
            int tag = (int) (hash >>> 32);
            synchronized (shard) {
                long[] entries = shard.entries;
                int index = tag & (entries.length - 1);
                for (; entries[index] != 0; index = (index + 1) & (entries.length - 1)) {
                    int number = (int) entries[index] - 1;
                    if ((int) (entries[index] >>> 32) == tag && isPacked(number)) {
                        return ~number;
                    }
                }
                int number = keep(parent);
                entries[index] = ((long) tag << 32) | (number + 1L);
                if (++shard.size > entries.length / 4 * 3) {
                    shard.entries = doubled(entries);
                }
                return number;
            }
        }

        /** Packs the state into the free end of the chunk, where it stays only if it is new, and returns its hash. */
        private long pack(int[] state) {
            if (start + MOST_BYTES_A_SLOT * width > chunk.length) {
                chunk = new byte[Math.max(Math.min(CHUNK_BYTES, 4 * chunk.length), 8 * MOST_BYTES_A_SLOT * width)];
                start = 0;
            }
            byte[] bytes = chunk;
            int at = start;
            long hash = 0;
            for (int value : state) {
                hash = (hash + value) * 0x9E3779B97F4A7C15L;
                int rest = value;
                for (; rest >= 0x80; rest >>>= 7) {
                    bytes[at++] = (byte) (rest | 0x80);
                }
                bytes[at++] = (byte) rest;
            }
            end = at;
            return Dice.mix(hash, 0);
        }

        // No packed state is a prefix of another, so comparing this one's length is enough.
        private boolean isPacked(int number) {
            Page page = pages[number >>> PAGE_BITS];
            byte[] bytes = page.chunks[inPage(number)];
            int from = page.offsets[inPage(number)];
            return Arrays.equals(chunk, start, end, bytes, from, Math.min(bytes.length, from + end - start));
        }

        private int keep(int parent) {
            int number = size.getAndIncrement();
            Page page = pageFor(number);
            page.chunks[inPage(number)] = chunk;
            page.offsets[inPage(number)] = start;
            page.parents[inPage(number)] = parent;
            start = end;
            if (number >= RECENT_ENTRIES && recent.length == 0) {
                recent = new long[RECENT_ENTRIES];
            }
            return number;
        }

        private static long[] doubled(long[] entries) {
            long[] larger = new long[2 * entries.length];
            for (long entry : entries) {
                if (entry != 0) {
                    int index = (int) (entry >>> 32) & (larger.length - 1);
                    while (larger[index] != 0) {
                        index = (index + 1) & (larger.length - 1);
                    }
                    larger[index] = entry;
                }
            }
            return larger;
        }
    }
}
