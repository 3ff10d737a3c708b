package dev.hustings.benchmarks;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;

/**
 * Times one algorithm on one route, at three sizes and on fresh seeds. Times are the CPU time of the JVM's application
 * threads, so waiting for a timer costs nothing, and neither compiling nor collecting is counted.
 */
final class SurveyMeter {
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    private static final SplittableRandom SEEDS = new SplittableRandom();
    private static final int MOST_REPEATS = 10;
    private static final int PATIENCE = 4;

    private record Sample(long nanos, long messages) {}

    private final List<SurveyRoute.Run> sizes;
    private final long[] spent = new long[3];
    private final List<List<Sample>> samples = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());

    /** Takes the small, the usual and the large run. */
    SurveyMeter(List<SurveyRoute.Run> sizes) {
        this.sizes = sizes;
    }

    /** Runs the sizes for about this long in all. One that is slow, as when it waits for real timers, misses turns. */
    void runFor(Duration time) throws IOException {
        for (int size = 0; size < sizes.size(); size++) {
            if (spent[size] > PATIENCE * time.toNanos()) {
                continue;
            }
            long start = System.nanoTime();
            long end = start + (time.toNanos() << size) / 7;
            int repeats = 0;
            do {
                samples.get(size).add(sample(sizes.get(size)));
            } while (System.nanoTime() < end && (size > 0 || ++repeats < MOST_REPEATS));
            spent[size] += System.nanoTime() - start;
        }
    }

    SurveyRow row(String route, String algorithm) {
        double fixed = median(0, Sample::nanos);
        double few = median(0, Sample::messages);
        ToDoubleFunction<Sample> each = sample -> sample.nanos() > 1.5 * fixed && sample.messages() > 1.5 * few
                ? (sample.nanos() - fixed) / (sample.messages() - few)
                : Double.NaN;
        return new SurveyRow(route, algorithm, fixed, median(1, each), median(2, each), median(2, Sample::messages));
    }

    /** The first half of the runs only warm up. */
    private double median(int size, ToDoubleFunction<Sample> figure) {
        List<Sample> all = samples.get(size);
        return Comparison.median(all.stream().skip(all.size() / 2).mapToDouble(figure));
    }

    private static Sample sample(SurveyRoute.Run run) throws IOException {
        Map<Long, Long> others = new HashMap<>();
        long own = Thread.currentThread().getId();
        for (long thread : THREADS.getAllThreadIds()) {
            others.put(thread, THREADS.getThreadCpuTime(thread));
        }
        long start = THREADS.getCurrentThreadCpuTime();
        long messages = run.run(SEEDS.nextLong(1L << 40));
        long nanos = THREADS.getCurrentThreadCpuTime() - start;
        for (long thread : THREADS.getAllThreadIds()) {
            nanos +=
                    thread == own ? 0 : Math.max(0, THREADS.getThreadCpuTime(thread) - others.getOrDefault(thread, 0L));
        }
        return new Sample(nanos, messages);
    }
}
