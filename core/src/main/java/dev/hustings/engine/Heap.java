package dev.hustings.engine;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.util.ServiceConfigurationError;

/** Internal: sees the heap run out in time. A JVM whose heap is nearly full crawls for minutes before it gives up. */
public final class Heap {
    private Heap() {}

    /** Whether live objects take more than this share of the room for long-lived ones. */
    public static boolean isFullerThan(double share) {
        if (!wasFullerThan(share)) {
            return false;
        }
        // The last collection may be from before a larger job ended.
        ManagementFactory.getMemoryMXBean().gc();
        return wasFullerThan(share);
    }

    /** The same as of the last collection. */
    public static boolean wasFullerThan(double share) {
        // The pools take time and memory to set up, which a small job should not spend and a full heap no longer has.
        Runtime runtime = Runtime.getRuntime();
        if (runtime.totalMemory() < runtime.maxMemory() / 4) {
            return false;
        }
        try {
            return oldGenerationWasFullerThan(share);
        } catch (ServiceConfigurationError | LinkageError | InternalError noRoomToSetThemUp) {
            return runtime.totalMemory() - runtime.freeMemory() > runtime.maxMemory() / 2;
        }
    }

    // Only the old generation has a usage threshold.
    private static boolean oldGenerationWasFullerThan(double share) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .map(MemoryPoolMXBean::getCollectionUsage)
                .anyMatch(usage -> usage != null && usage.getMax() > 0 && usage.getUsed() > share * usage.getMax());
    }
}
