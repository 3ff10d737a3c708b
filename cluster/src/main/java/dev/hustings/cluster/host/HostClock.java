package dev.hustings.cluster.host;

import java.io.FileInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/**
 * A monotonic clock that also counts the time for which the machine was suspended, as {@link System#nanoTime} does not: a
 * lease must run out while its holder sleeps. A leap of the wall clock is only the hint to ask the kernel, whose uptime
 * nobody can set. Where there is no {@code /proc/uptime}, it is the JVM's clock. Thread-safe.
 */
final class HostClock {
    private static final Path UPTIME = Path.of("/proc/uptime");

    /** The uptime comes in steps of this size. */
    private static final long GRAIN = TimeUnit.MILLISECONDS.toNanos(10);

    private static final int MOST_READINGS = 5;

    private final LongSupplier monotonic;
    private final LongSupplier wall;
    private final Supplier<OptionalLong> uptime;
    private final long start;
    private final OptionalLong mostSleptAtStart;
    private volatile long slept;
    private volatile long wallLead;

    /** All three are read in nanoseconds. */
    HostClock(LongSupplier monotonic, LongSupplier wall, Supplier<OptionalLong> uptime) {
        this.monotonic = monotonic;
        this.wall = wall;
        this.uptime = uptime;
        this.start = monotonic.getAsLong();
        this.wallLead = wall.getAsLong() - start;
        this.mostSleptAtStart = readings(true).min();
    }

    static HostClock ofThisMachine() {
        return new HostClock(
                System::nanoTime,
                () -> TimeUnit.MILLISECONDS.toNanos(System.currentTimeMillis()),
                HostClock::readUptime);
    }

    /** Since it was made. It never counts more of a sleep than there was, and at most a few grains less. */
    long nanos() {
        long now = monotonic.getAsLong();
        long lead = wall.getAsLong() - now;
        if (Math.abs(lead - wallLead) > GRAIN) {
            countSleep(lead);
            now = monotonic.getAsLong();
        }
        return now - start + slept;
    }

    private synchronized void countSleep(long lead) {
        mostSleptAtStart.ifPresent(before ->
                readings(false).max().ifPresent(least -> slept = Math.max(slept, least - before)));
        wallLead = lead;
    }

    /** Upper or lower bounds on how far the uptime is ahead of the monotonic clock. A pause in a reading only loosens it. */
    private LongStream readings(boolean upper) {
        return LongStream.range(0, MOST_READINGS).flatMap(reading -> {
            long before = monotonic.getAsLong();
            OptionalLong read = uptime.get();
            long after = monotonic.getAsLong();
            return read.stream().map(up -> upper ? up + GRAIN - before : up - after);
        });
    }

    private static OptionalLong readUptime() {
        try (var in = new FileInputStream(UPTIME.toFile())) {
            String text = new String(in.readNBytes(64), StandardCharsets.US_ASCII);
            return OptionalLong.of(new BigDecimal(text.substring(0, text.indexOf(' ')))
                    .movePointRight(9)
                    .longValue());
        } catch (IOException | RuntimeException unavailable) {
            return OptionalLong.empty();
        }
    }
}
