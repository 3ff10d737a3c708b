package dev.hustings.random;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The SplitMix64 generator. The JDK does not promise that its fast generators keep their sequences between releases,
 * and a seed has to give one run on every JVM. Not thread-safe.
 */
public final class Dice {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

    private long state;

    /** The stream that {@code seed} gives for one purpose, so that draws for one purpose never shift another's. */
    public Dice(long seed, String purpose) {
        this.state = mix(seed, purpose.hashCode());
    }

    /** A well-scattered function of two numbers. */
    public static long mix(long first, long second) {
        return scatter(scatter(first + GOLDEN_GAMMA) + second * GOLDEN_GAMMA);
    }

    public long nextLong() {
        state += GOLDEN_GAMMA;
        return scatter(state);
    }

    /** A number from 0 up to, but not including, {@code bound}. */
    public long below(long bound) {
        return Math.multiplyHigh(nextLong() >>> 2, bound << 2);
    }

    public int below(int bound) {
        return (int) below((long) bound);
    }

    /** A number from 0 up to, but not including, 1. */
    public double fraction() {
        return (nextLong() >>> 11) * 0x1.0p-53;
    }

    public boolean chance(double probability) {
        return fraction() < probability;
    }

    public <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    /** {@code count} distinct numbers below {@code bound}, ascending, by Floyd's sampling. */
    public long[] sample(int count, long bound) {
        Set<Long> chosen = new HashSet<>();
        for (long top = bound - count; top < bound; top++) {
            if (!chosen.add(below(top + 1))) {
                chosen.add(top);
            }
        }
        return chosen.stream().mapToLong(Long::longValue).sorted().toArray();
    }

    public void shuffle(long[] values) {
        for (int last = values.length - 1; last > 0; last--) {
            int other = below(last + 1);
            long value = values[last];
            values[last] = values[other];
            values[other] = value;
        }
    }

    private static long scatter(long value) {
        long z = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
        return z ^ (z >>> 31);
    }
}
