package dev.hustings.checker;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/**
 * The states seen so far, numbered in the order they were found, each with the state it was first reached from. They
 * are packed into large shared arrays, so that millions cost the collector nothing. States are
 * compared whole: no collision of hashes can hide one.
 */
final class StateSet {
    static final int NO_PARENT = -1;

    private static final int PAGE_BITS = 12;
    private static final int CHUNK_BYTES = 1 << 16;

    /** For each state a page holds three numbers side by side: its chunk, its offset there, and its parent. */
    private static final int FIELDS = 3;

    private static final VarHandle ENTRY = MethodHandles.arrayElementVarHandle(long[].class);

    /** A part of the hash table, with its own lock. An entry is a hash and a state's number plus one. */
    private static final class Shard {
        volatile long[] entries = new long[64];
        int size;
    }

    private final int width;
    private final Shard[] shards;
    private final AtomicInteger size = new AtomicInteger();
    private volatile int[][] pages = new int[0][];
    private volatile byte[][] chunks = new byte[16][];
    private int chunkCount;

    StateSet(int width, boolean shared) {
        this.width = width;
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
        Batch.unpack(chunks[page[inPage(number)]], page[inPage(number) + 1], state);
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

    /**
     * One thread's way of adding states. Looking a state up costs three cache misses, each waiting for the last, so
     * states are gathered in batches whose misses the processor can overlap.
     */
    final class Adder {
        private final Batch batch = new Batch(width);
        private final int[] likely = new int[Batch.CAPACITY];
        private int added;

        @SuppressWarnings("UnusedVariable") // It keeps the compiler from dropping loads that only warm the cache.
        private int touched;

        private byte[] chunk = new byte[0];
        private int chunkNumber;
        private int used;

        /** Adds the state if it is new, at the latest when {@link #flush} is called. */
        void add(int[] state, int parent) {
            batch.add(state, parent);
            if (batch.size() == Batch.CAPACITY) {
                addGathered();
            }
        }

        /** Returns how many states were new since the last flush. */
        int flush() {
            addGathered();
            int fresh = added;
            added = 0;
            return fresh;
        }

        /** The number of a state that has been added, or a negative number. */
        int numberOf(int[] state) {
            addGathered();
            batch.add(state, NO_PARENT);
            int found = find(shardOf(0).entries, 0);
            batch.clear();
            return ~found;
        }

        private void addGathered() {
            warmCache();
            for (int item = 0; item < batch.size(); item++) {
                // Most states are known, and finding one takes no lock.
                if (find(shardOf(item).entries, item) >= 0) {
                    insert(item);
                }
            }
            batch.clear();
        }

        private void warmCache() {
            int sum = 0;
            for (int item = 0; item < batch.size(); item++) {
                long[] entries = shardOf(item).entries;
                sum += (int) entries[tagOf(item) & (entries.length - 1)];
            }
            int count = 0;
            for (int item = 0; item < batch.size(); item++) {
                long[] entries = shardOf(item).entries;
                long entry = (long) ENTRY.getAcquire(entries, probe(entries, tagOf(item), tagOf(item)));
                likely[count] = (int) entry - 1;
                count += entry != 0 && (int) (entry >>> 32) == tagOf(item) ? 1 : 0;
            }
            for (int i = 0; i < count; i++) {
                sum += pages[likely[i] >>> PAGE_BITS][inPage(likely[i])];
            }
            for (int i = 0; i < count; i++) {
                int[] page = pages[likely[i] >>> PAGE_BITS];
                sum += chunks[page[inPage(likely[i])]][page[inPage(likely[i]) + 1]];
            }
            touched = sum;
        }

        private void insert(int item) {
            Shard shard = shardOf(item);
            synchronized (shard) {
                long[] entries = shard.entries;
                int free = find(entries, item);
                if (free >= 0) {
                    ENTRY.setRelease(entries, free, ((long) tagOf(item) << 32) | (keep(item) + 1L));
                    added++;
                    if (++shard.size > entries.length / 4 * 3) {
                        shard.entries = doubled(entries);
                    }
                }
            }
        }

        /** The complement of the state's number; or, if it is not there, the index of the free entry for it. */
        private int find(long[] entries, int item) {
            int tag = tagOf(item);
            for (int index = probe(entries, tag, tag); ; index = probe(entries, tag, index + 1)) {
                long entry = (long) ENTRY.getAcquire(entries, index);
                if (entry == 0) {
                    return index;
                }
                if (isStoredAs(item, (int) entry - 1)) {
                    return ~((int) entry - 1);
                }
            }
        }

        /** The first index from this one on whose entry is free or has the tag. */
        private static int probe(long[] entries, int tag, int from) {
            int index = from & (entries.length - 1);
            while (entries[index] != 0 && (int) (entries[index] >>> 32) != tag) {
                index = (index + 1) & (entries.length - 1);
            }
            return index;
        }

        private Shard shardOf(int item) {
            return shards[(int) batch.hash(item) & (shards.length - 1)];
        }

        private int tagOf(int item) {
            return (int) (batch.hash(item) >>> 32);
        }

        private boolean isStoredAs(int item, int number) {
            int[] page = pages[number >>> PAGE_BITS];
            return batch.isAt(item, chunks[page[inPage(number)]], page[inPage(number) + 1]);
        }

        private int keep(int item) {
            int length = batch.length(item);
            if (used + length > chunk.length) {
                chunk = new byte[Math.max(Math.min(CHUNK_BYTES, 4 * chunk.length), 32 * length)];
                chunkNumber = addChunk(chunk);
                used = 0;
            }
            batch.copyTo(item, chunk, used);
            int number = size.getAndIncrement();
            int[] page = pageFor(number);
            page[inPage(number)] = chunkNumber;
            page[inPage(number) + 1] = used;
            page[inPage(number) + 2] = batch.parent(item);
            used += length;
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
