package dev.hustings.sweep;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs algorithms many times at each of several sizes, in the simulator on all cores. The seed fixes the report,
 * whatever the number of cores. A sample's seed depends only on that seed, its size and its number, so all series meet
 * the same networks, and a further size or series changes no other row. Immutable.
 *
 * @param samples the number of runs, by the number of processors
 * @param fitted whether the report has fits, and so needs three sizes
 */
public record Sweep(
        List<Series> series,
        List<Integer> sizes,
        IntUnaryOperator samples,
        List<Measure> measures,
        long seed,
        boolean fitted,
        int threads) {
    public static final int DEFAULT_SAMPLES = 100;
    public static final int MOST_ROWS = 10_000;

    public Sweep {
        series = List.copyOf(series);
        sizes = sizes.stream().distinct().sorted().toList();
        measures = List.copyOf(measures);
        Text.inRange("the number of threads", threads, 1, 4096);
        sizes.forEach(size -> Text.inRange("a size", size, 1, Topology.MAX_SIZE));
        Text.inRange("the number of rows (series times sizes)", (long) series.size() * sizes.size(), 0, MOST_ROWS);
        requireDistinct("series", series.stream().map(Series::name));
        requireDistinct("measure", measures.stream().map(Measure::name));
    }

    /** With 100 samples a size and a fresh seed, which the report gives. It still needs its sizes. */
    public static Sweep of(Series... series) {
        return of(List.of(series));
    }

    public static Sweep of(List<Series> series) {
        return new Sweep(
                series,
                List.of(),
                size -> DEFAULT_SAMPLES,
                Measure.ALWAYS,
                ThreadLocalRandom.current().nextInt(1_000_000_000),
                true,
                Runtime.getRuntime().availableProcessors());
    }

    /** Over these numbers of processors. */
    public Sweep over(int... changed) {
        return new Sweep(series, IntStream.of(changed).boxed().toList(), samples, measures, seed, fitted, threads);
    }

    /** Makes this many runs of each series at each size. */
    public Sweep withSamples(int count) {
        return withSamples(size -> count);
    }

    public Sweep withSamples(IntUnaryOperator bySize) {
        return new Sweep(series, sizes, bySize, measures, seed, fitted, threads);
    }

    /** Adds measures to those that each row always has: messages, declarations, the busiest processor's, and time. */
    public Sweep alsoMeasuring(Measure... more) {
        List<Measure> all = Stream.concat(measures.stream(), Stream.of(more)).toList();
        return new Sweep(series, sizes, samples, all, seed, fitted, threads);
    }

    public Sweep withSeed(long changed) {
        return new Sweep(series, sizes, samples, measures, changed, fitted, threads);
    }

    /** Leaves out the fits, and so allows one or two sizes. */
    public Sweep withoutFit() {
        return new Sweep(series, sizes, samples, measures, seed, false, threads);
    }

    public Sweep withThreads(int count) {
        return new Sweep(series, sizes, samples, measures, seed, fitted, count);
    }

    public SweepReport run() {
        return run(Monitor.NONE);
    }

    /**
     * If the monitor stops it, or this thread is interrupted, the report holds the rows that were finished.
     *
     * @throws BadInputException before the first run, if any series cannot run at any size
     */
    public SweepReport run(Monitor monitor) {
        return new Sampler(this, points(), monitor).run();
    }

    private List<Point> points() {
        if (series.stream().noneMatch(one -> sizes.stream().anyMatch(one.runsAt()::test))) {
            throw new BadInputException("a sweep needs at least one algorithm and one size");
        }
        List<Point> points = new ArrayList<>();
        for (Series one : series) {
            Map<Integer, Point> byProcessors = new TreeMap<>();
            sizes.stream()
                    .filter(one.runsAt()::test)
                    .map(size -> Point.checked(this, one, size))
                    .forEach(point -> byProcessors.putIfAbsent(point.processors(), point));
            if (fitted && byProcessors.size() < Fit.FEWEST_SIZES) {
                throw new BadInputException("a fit needs at least " + Fit.FEWEST_SIZES + " different sizes, but "
                        + one.name() + " has only " + Text.some(byProcessors.keySet(), Object::toString)
                        + "; add sizes, or sweep without a fit (--no-fit)");
            }
            points.addAll(byProcessors.values());
        }
        // Small sizes first, so that a sweep that is stopped can still compare all its series.
        points.sort(Comparator.comparingInt(Point::processors));
        return points;
    }

    private static void requireDistinct(String what, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.filter(name -> !seen.add(name)).findFirst().ifPresent(name -> {
            throw new BadInputException("the " + what + " " + Text.quoted(name) + " is named twice; leave one out");
        });
    }
}
