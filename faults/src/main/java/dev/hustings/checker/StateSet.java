package dev.hustings.checker;

import dev.hustings.random.Dice;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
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
    private static final int RECENT_ENTRIES = 1 << 16;

    /** For each state a page holds three numbers side by side: its chunk, its offset there, and its parent. */
    private static final int FIELDS = 3;

    private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(long[].class);

    /** A part of the hash table, with its own lock. An entry is a hash and a state's number plus one. */
    private static final class Shard {
        volatile long[] entries = new long[64];
        int size;
    }

    private final int width;
    /** A state's hash is a weighted sum, whose terms, unlike a chain's, do not wait for each other. */
    private final long[] weights;

    private final Shard[] shards;
    private final AtomicInteger size = new AtomicInteger();
    private volatile int[][] pages = new int[0][];
    private volatile byte[][] chunks = new byte[16][];
    private int chunkCount;

    StateSet(int width, boolean shared) {
        this.width = width;
        this.weights =
                LongStream.range(0, width).map(slot -> Dice.mix(slot, 1) | 1).toArray();
        this.shards = Stream.generate(Shard::new).limit(shared ? 1024 : 1).toArray(Shard[]::new);
    }

    int size() {
        return size.get();
    }

    int parentOf(int number) {
        return pages[number >>> PAGE_BITS][inPage(number) + 2];
    }

    void load(int number, int[] state) {
        int[] page = pages[number >>> PAGE_BITS];
        byte[] bytes = chunks[page[inPage(number)]];
        int at = page[inPage(number) + 1];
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
        return FIELDS * (number & ((1 << PAGE_BITS) - 1));
    }

    private synchronized int addChunk(byte[] chunk) {
        byte[][] grown = chunkCount == chunks.length ? Arrays.copyOf(chunks, 2 * chunkCount) : chunks;
        grown[chunkCount] = chunk;
        chunks = grown;
        return chunkCount++;
    }

    private int[] pageFor(int number) {
        int[][] known = pages;
        return number >>> PAGE_BITS < known.length ? known[number >>> PAGE_BITS] : addPages(number >>> PAGE_BITS);
    }

    private synchronized int[] addPages(int last) {
        int[][] known = pages;
        if (last >= known.length) {
            int[][] more = Arrays.copyOf(known, last + 1 + known.length / 64);
            Arrays.setAll(more, index -> index < known.length ? known[index] : new int[FIELDS << PAGE_BITS]);
            pages = more;
        }
        return pages[last];
    }

    /** One thread's way of adding states. */
    final class Adder {
        /** Entries that this thread met lately. Steps that commute lead to one state soon after each other. */
        private long[] recent = new long[0];

        private byte[] chunk = new byte[0];
        private int chunkNumber;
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
            // Most states are known, and finding one takes no lock.
            int found = find(shard.entries, tag);
            if (found < 0) {
                return found;
            }
            synchronized (shard) {
                long[] entries = shard.entries;
                found = find(entries, tag);
                if (found < 0) {
                    return found;
                }
                int number = keep(parent);
                ENTRY.setRelease(entries, found, ((long) tag << 32) | (number + 1L));
                if (++shard.size > entries.length / 4 * 3) {
                    shard.entries = doubled(entries);
                }
                return number;
            }
        }

        /** The complement of the packed state's number; or, if it is not there, the index of the free entry for it. */
        private int find(long[] entries, int tag) {
            for (int index = tag & (entries.length - 1); ; index = (index + 1) & (entries.length - 1)) {
                long entry = (long) ENTRY.getAcquire(entries, index);
                if (entry == 0) {
                    return index;
                }
                if ((int) (entry >>> 32) == tag && isPacked((int) entry - 1)) {
                    return ~((int) entry - 1);
                }
            }
        }

        /** Packs the state into the free end of the chunk, where it stays only if it is new, and returns its hash. */
        private long pack(int[] state) {
            if (start + MOST_BYTES_A_SLOT * width > chunk.length) {
                chunk = new byte[Math.max(Math.min(CHUNK_BYTES, 4 * chunk.length), 8 * MOST_BYTES_A_SLOT * width)];
                chunkNumber = addChunk(chunk);
                start = 0;
            }
            byte[] bytes = chunk;
            int at = start;
            long hash = 0;
            for (int slot = 0; slot < state.length; slot++) {
                int rest = state[slot];
                hash += rest * weights[slot];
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
            int[] page = pages[number >>> PAGE_BITS];
            byte[] bytes = chunks[page[inPage(number)]];
            int from = page[inPage(number) + 1];
            return Arrays.equals(chunk, start, end, bytes, from, Math.min(bytes.length, from + end - start));
        }

        private int keep(int parent) {
            int number = size.getAndIncrement();
            int[] page = pageFor(number);
            page[inPage(number)] = chunkNumber;
            page[inPage(number) + 1] = start;
            page[inPage(number) + 2] = parent;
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
