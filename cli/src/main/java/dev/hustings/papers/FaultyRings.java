package dev.hustings.papers;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.ring.Rings;
import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The thesis's chapter 5: R1 and R2 on random rings with one dead link, under random schedules. */
final class FaultyRings {
    /** How the lower bound on the size follows the size. */
    private record Lower(String name, IntUnaryOperator of) {
        Series series(Algorithm<?> algorithm, int deadLinks) {
            return Series.of(algorithm)
                    .with("lower", of::applyAsInt)
                    .withDeadLinks(size -> deadLinks)
                    .named(name);
        }
    }

    private static final String DEAD = ", dead link";
    private static final Lower EXACT = new Lower("l = n", size -> size);
    private static final Lower LOOSEST_FOR_R1 = new Lower("l = n/2 + 1", size -> size / 2 + 1);
    private static final List<Lower> LOOSENING = List.of(
            EXACT,
            new Lower("l = 7n/8", size -> 7 * size / 8),
            new Lower("l = 3n/4", size -> 3 * size / 4),
            new Lower("l = n/2", size -> size / 2),
            new Lower("l = n/4", size -> size / 4),
            new Lower("l = 1", size -> 1));

    private FaultyRings() {}

    static Sweep r1Sweep(Effort effort) {
        return Sweep.of(Stream.of(EXACT, LOOSEST_FOR_R1)
                        .flatMap(lower -> Stream.of(
                                lower.series(Rings.r1(), 0),
                                lower.series(Rings.r1(), 1).named(lower.name() + DEAD)))
                        .toList())
                .over(effort.sizes(16, 64, 256, 1024, 4096))
                .withSamples(size -> effort.samples(Math.max(60, 100_000 / size)))
                .withoutFit();
    }

    static Findings r1Findings(SweepReport report) {
        ToDoubleFunction<Row> ratio = row -> row.messages().mean() / nLogN(row);
        Table table = Grid.of(
                report,
                row -> Table.decimal(ratio.applyAsDouble(row), 2),
                Map.of(EXACT.name() + DEAD, "4.2 4.3 4.4 4.4", LOOSEST_FOR_R1.name() + DEAD, "3.0 3.4 3.6 3.9"));
        return new Findings(
                "R1 is O(n log n) (Yi, Theorem 5.3.2)",
                List.of(Map.entry("Mean messages / (n log n)" + Grid.BRACKETS, table)),
                report.bySeries().entrySet().stream()
                        .map(series -> Claim.levelsOff(
                                series.getKey() + ": the ratio grows more slowly than the root of log n",
                                series.getValue(),
                                ratio))
                        .toList(),
                Plot.bySize("R1 against n log n", Plot.Axis.linear("messages / (n log n)"), report, ratio));
    }

    static Sweep r2Sweep(Effort effort) {
        return Sweep.of(LOOSENING.stream()
                        .map(lower -> lower.series(Rings.r2(), 1))
                        .toList())
                .over(effort.sizes(16, 32, 64, 128, 256))
                .withSamples(size -> effort.samples(Math.max(150, 20_000 / size)))
                .withoutFit();
    }

    static Findings r2Findings(SweepReport report) {
        ToDoubleFunction<Row> ofSquare = row -> row.messages().mean() / row.processors() / row.processors();
        ToDoubleFunction<Row> ofOrder =
                row -> row.messages().mean() / (nLogN(row) + (double) slack(row) * row.processors());
        List<Plot.Curve> curves = report.rows().stream()
                .collect(Collectors.groupingBy(Row::processors, TreeMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(size -> Plot.Curve.of(
                        "n = " + size.getKey(),
                        size.getValue(),
                        row -> (double) slack(row) / row.processors(),
                        ofSquare))
                .toList();
        return new Findings(
                "R2 is O(n log n + (n - l) n) (Yi, Theorem 5.4.2)",
                List.of(
                        Map.entry(
                                "Mean messages / n^2" + Grid.BRACKETS,
                                Grid.of(
                                        report,
                                        row -> Table.decimal(ofSquare.applyAsDouble(row), 2),
                                        Map.of("l = 1", "1.7 - 1.7 - 1.7"))),
                        Map.entry(
                                "Mean messages / (n log n + (n - l) n)" + Grid.BRACKETS,
                                Grid.of(
                                        report,
                                        row -> Table.decimal(ofOrder.applyAsDouble(row), 2),
                                        Map.of(EXACT.name(), "3.5 - 3.8 - 4.1")))),
                report.bySeries().entrySet().stream()
                        .map(series -> Claim.levelsOff(
                                series.getKey() + ": the second ratio levels off", series.getValue(), ofOrder))
                        .toList(),
                new Plot(
                        "R2 as the lower bound l loosens",
                        Plot.Axis.linear("(n - l) / n"),
                        Plot.Axis.linear("messages / n²"),
                        curves));
    }

    /** n - l. */
    private static int slack(Row row) {
        Lower lower = LOOSENING.stream()
                .filter(one -> one.name().equals(row.series()))
                .findFirst()
                .orElseThrow();
        return row.processors() - lower.of().applyAsInt(row.processors());
    }

    private static double nLogN(Row row) {
        return row.processors() * Fit.log2(row.processors());
    }
}
