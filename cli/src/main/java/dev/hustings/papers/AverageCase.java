package dev.hustings.papers;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Scheduler;
import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The thesis's section 4.4: the mean number of messages on random unidirectional rings. */
final class AverageCase {
    private static final int SMALLEST = 21;
    private static final int LARGEST = 2400;

    /**
     * Processors simulated at each size. A run's deviation grows like n, and its cost faster, so small rings buy more
     * precision. This puts each tolerance over seven standard errors from the expected fit.
     */
    private static final int PROCESSORS_A_SIZE = 1_000_000;

    private record Published(Algorithm<?> algorithm, double nLogN, double tolerance, String n, String constant) {}

    private static final List<Published> THESIS = List.of(
            new Published(Rings.changRoberts(), 0.693, 0.01, "0.572", "0.852"),
            new Published(Rings.dgs(), 0.694, 0.01, "0.849", "0.704"),
            new Published(Rings.peterson(), 0.873, 0.02, "-", "-"));

    private AverageCase() {}

    static Sweep sweep(Effort effort) {
        // On a unidirectional ring the count does not depend on the schedule, so the cheapest scheduler will do.
        return Sweep.of(THESIS.stream()
                        .map(published -> Series.of(published.algorithm()).withScheduler(Scheduler.Order.FIFO))
                        .toList())
                .over(sizes())
                .withSamples(size -> effort == Effort.THESIS ? 100 * size : effort.samples(PROCESSORS_A_SIZE / size));
    }

    static Findings findings(SweepReport report) {
        var fits = new Table("algorithm", "n log n", "n", "constant");
        List<Claim> claims = new ArrayList<>();
        for (Published published : THESIS) {
            String name = published.algorithm().name();
            Fit fit = report.fit(name);
            fits.add(List.of(
                    name,
                    Grid.beside(fit.nLogN().toString(), Double.toString(published.nLogN())),
                    Grid.beside(fit.n().toString(), published.n()),
                    Grid.beside(fit.constant().toString(), published.constant())));
            claims.add(Claim.near(name + "'s n log n term", fit.nLogN(), published.nLogN(), published.tolerance()));
        }
        double ofOptimum = report.rows("dgs").stream()
                .mapToDouble(row -> row.messages().mean() / optimum(row.processors()))
                .average()
                .orElseThrow();
        claims.add(new Claim(
                "dgs's mean is within 0.1% of n H(n), the optimum",
                Table.decimal(ofOptimum, 4) + " times it", Math.abs(ofOptimum - 1) <= 0.001));
        return new Findings(
                "Average case on unidirectional rings (Yi, section 4.4)",
                List.of(Map.entry("Fit of mean messages, with 95% intervals (in brackets, the thesis's)", fits)),
                claims,
                Plot.ofMeans(report));
    }

    /** The multiples of 50, powers of 2 and Fibonacci numbers that the thesis names. */
    private static int[] sizes() {
        IntStream fibonacci = Stream.iterate(
                        new int[] {1, 2}, pair -> pair[0] <= LARGEST, pair -> new int[] {pair[1], pair[0] + pair[1]})
                .mapToInt(pair -> pair[0]);
        IntStream others =
                IntStream.rangeClosed(1, LARGEST).filter(size -> size % 50 == 0 || Integer.bitCount(size) == 1);
        return IntStream.concat(fibonacci, others)
                .filter(size -> size >= SMALLEST)
                .toArray();
    }

    private static double optimum(int size) {
        return IntStream.rangeClosed(1, size)
                .mapToDouble(hop -> (double) size / hop)
                .sum();
    }
}
