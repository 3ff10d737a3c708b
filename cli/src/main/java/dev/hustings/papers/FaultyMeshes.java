package dev.hustings.papers;

import dev.hustings.mesh.Meshes;
import dev.hustings.sweep.Family;
import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Measure;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The thesis's chapter 6: M1 and M2 with random ids and t random dead links, under random schedules. */
final class FaultyMeshes {
    private static final int[] SIZES = {8 * 8, 16 * 16, 32 * 32, 64 * 64, 128 * 128};
    private static final List<Integer> FAULT_COUNTS = List.of(0, 1, 3, 7, 15, 31, 63);
    private static final String CAPTION =
            "Mean messages a processor, with declarations and without start-up" + Grid.BRACKETS;

    /** As the prototype counted: it sent no start-up messages when every processor started by itself. */
    private static final Measure AFTER_START_UP = Measure.of(
            "afterStartUp",
            outcome -> outcome.traffic().messages() - outcome.traffic().byType().getOrDefault("Wake", 0L));

    private FaultyMeshes() {}

    static Sweep m1Sweep(Effort effort) {
        return sweep(
                effort,
                FAULT_COUNTS.stream()
                        .map(t -> Series.of(Meshes.m1())
                                .withDeadLinks(size -> t)
                                .onlyAt(size -> t < Family.side(size))
                                .named("t = " + t))
                        .toList());
    }

    static Findings m1Findings(SweepReport report) {
        Table table = Grid.of(
                report,
                row -> Table.decimal(each(row), 1),
                Map.of(
                        "t = 0", "10.5 10.5 10.2 9.7",
                        "t = 1", "11.4 10.4 9.9 9.3",
                        "t = 3", "13.2 12.4 11.1 11.0",
                        "t = 7", "17.8 14.5 12.8 12.8",
                        "t = 15", "- 19.2 15.0 14.1",
                        "t = 31", "- - 20.6 18.1",
                        "t = 63", "- - - 26.1"));
        List<Claim> claims = new ArrayList<>();
        for (String series : List.of("t = 1", "t = 7")) {
            claims.add(Claim.levelsOff(
                    series + ": messages / n levels off in n", report.rows(series), FaultyMeshes::each));
        }
        claims.add(Claim.levelsOff(
                "messages / (n log t) levels off in t",
                largest(report.rows("t = 7")),
                largest(report.rows("t = 63")),
                Row::deadLinks,
                row -> each(row) / Fit.log2(row.deadLinks())));
        return new Findings(
                "M1 is O(n log t) (Yi, Theorem 6.3.2)",
                List.of(Map.entry(CAPTION, table)),
                claims,
                Plot.bySize("M1 against n and t", Plot.Axis.linear("messages / n"), report, FaultyMeshes::each));
    }

    static Sweep m2Sweep(Effort effort) {
        return sweep(
                effort,
                List.of(
                        Series.of(Meshes.m2()).withDeadLinks(size -> 1).named("t = 1"),
                        Series.of(Meshes.m2())
                                .withDeadLinks(size -> 2 * Family.side(size) - 1)
                                .named("t = 2 side - 1")));
    }

    static Findings m2Findings(SweepReport report) {
        Table table = Grid.of(
                report,
                row -> Table.decimal(each(row), 1),
                Map.of("t = 1", "30.7 36.5 43.5 52.5", "t = 2 side - 1", "29.8 35.0 41.5 49.0"));
        return new Findings(
                "M2 is O(n log n) (Yi, Theorem 6.4.1)",
                List.of(Map.entry(CAPTION, table)),
                report.bySeries().entrySet().stream()
                        .map(series -> Claim.levelsOff(
                                series.getKey() + ": messages / (n log n) levels off",
                                series.getValue(),
                                row -> each(row) / Fit.log2(row.processors())))
                        .toList(),
                Plot.bySize("M2 against n", Plot.Axis.linear("messages / n"), report, FaultyMeshes::each));
    }

    private static Sweep sweep(Effort effort, List<Series> series) {
        return Sweep.of(series)
                .over(effort.sizes(SIZES))
                .withSamples(size -> effort.samples(Math.max(6, 40_000 / size)))
                .alsoMeasuring(AFTER_START_UP)
                .withoutFit();
    }

    private static double each(Row row) {
        return row.of(AFTER_START_UP).mean() / row.processors();
    }

    private static Row largest(List<Row> series) {
        return series.get(series.size() - 1);
    }
}
