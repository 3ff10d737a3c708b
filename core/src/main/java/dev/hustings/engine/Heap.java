package dev.hustings.engine;

import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;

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

    // Only the old generation has a usage threshold.
    private static boolean wasFullerThan(double share) {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP && pool.isUsageThresholdSupported())
                .map(MemoryPoolMXBean::getCollectionUsage)
                .anyMatch(usage -> usage != null && usage.getMax() > 0 && usage.getUsed() > share * usage.getMax());
    }
}
