package dev.hustings.engine;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.function.Supplier;

/** Internal: refuses input that the heap has no room for, before the heap runs out. */
public final class HeapRoom {
    private static final long HEAP_BYTES = Runtime.getRuntime().maxMemory();

    /** What building a graph takes at its peak. */
    private static final long BYTES_A_NODE = 300;

    private static final long BYTES_AN_EDGE = 64;

    private HeapRoom() {}

    /** How many things of this size fit the heap. */
    public static long howMany(int bytes) {
        return HEAP_BYTES / bytes;
    }

    /** Refuses whatever needs more than the heap; {@code what} is only then asked to name it, as "this graph". */
    public static void require(long bytes, Supplier<String> what) {
        if (bytes > HEAP_BYTES) {
            throw refusal(what.get());
        }
    }

    public static void requireForGraph(int nodes, int edges) {
        if (nodes * BYTES_A_NODE + edges * BYTES_AN_EDGE > HEAP_BYTES) {
            throw refusal("a graph of over " + Text.counted(nodes, "node") + " and " + Text.counted(edges, "edge"));
        }
    }

    public static BadInputException refusal(String what) {
        return new BadInputException(
                "a heap of " + Text.grouped(HEAP_BYTES >> 20) + " MB has no room for " + what + "; raise -Xmx");
    }
}
