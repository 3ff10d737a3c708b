package dev.hustings.sweep;

import dev.hustings.fuzz.Trial;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep found. Its {@code toString} is the table that the command line prints.
 *
 * @param rows series by series, each by size
 * @param plannedRows more than there are rows, if the sweep was stopped
 * @param fits by series, for those with three sizes at which no run failed
 * @param failure the first run that broke a property; else the first that stalled; else the first that was given up
 */
public record SweepReport(
        long seed, List<Row> rows, int plannedRows, Map<String, Fit> fits, Optional<Failure> failure) {
    /** The version of the CSV and JSON forms. */
    public static final int VERSION = 1;

    /** A sample that did not complete. */
    public record Failure(Trial<?> trial, Outcome<?> outcome) {}

    static SweepReport of(Sweep sweep, List<Row> finished, int plannedRows, Map<Status, Failure> firstFailures) {
        Map<String, List<Row>> bySeries = bySeries(finished);
        List<Row> rows = new ArrayList<>();
        Map<String, Fit> fits = new LinkedHashMap<>();
        for (Series series : sweep.series()) {
            List<Row> own = bySeries.getOrDefault(series.name(), List.of());
            rows.addAll(own);
            if (sweep.fitted()) {
                Fit.of(own).ifPresent(fit -> fits.put(series.name(), fit));
            }
        }
        Optional<Failure> worst = Stream.of(Status.VIOLATED, Status.STALLED, Status.INCOMPLETE)
                .filter(firstFailures::containsKey)
                .findFirst()
                .map(firstFailures::get);
        return new SweepReport(sweep.seed(), List.copyOf(rows), plannedRows, Collections.unmodifiableMap(fits), worst);
    }

    /** That of the failure, if there is one. A sweep that was stopped is incomplete. */
    public Status status() {
        return failure.map(first -> first.outcome().status())
                .orElse(wasStopped() ? Status.INCOMPLETE : Status.COMPLETED);
    }

    public boolean wasStopped() {
        return rows.size() < plannedRows;
    }

    /** The rows of each series, by size. */
    public Map<String, List<Row>> bySeries() {
        return bySeries(rows);
    }

    /** Throws {@link IllegalArgumentException} if this series has no row. */
    public List<Row> rows(String series) {
        List<Row> own = rows.stream().filter(row -> row.series().equals(series)).toList();
        if (own.isEmpty()) {
            throw new IllegalArgumentException(
                    "there is no row of " + series + ", only of " + bySeries().keySet());
        }
        return own;
    }

    /** Throws {@link IllegalArgumentException} if this series has no fit. */
    public Fit fit(String series) {
        Fit fit = fits.get(series);
        if (fit == null) {
            throw new IllegalArgumentException("there is no fit of " + series + ", only of " + fits.keySet());
        }
        return fit;
    }

    /** The JSON form. Scripts rely on these keys. */
    public Map<String, Object> facts() {
        Map<String, Object> keys = new LinkedHashMap<>();
        keys.put("version", VERSION);
        keys.put("outcome", status().toString());
        keys.put("interrupted", wasStopped());
        keys.put("seed", seed);
        Map<String, Object> fitted = new LinkedHashMap<>();
        fits.forEach((series, fit) -> fitted.put(series, facts(fit)));
        keys.put("fits", fitted);
        keys.put("rows", rows);
        return keys;
    }

    @Override
    public String toString() {
        long runs = rows.stream().mapToLong(Row::samples).sum();
        String headline = "sweep: " + status() + ", " + Text.counted(runs, "run") + ", seed " + seed
                + (wasStopped() ? "; interrupted after " + rows.size() + " of " + plannedRows + " rows" : "");
        var text = new StringJoiner("\n\n").add(headline);
        if (!rows.isEmpty()) {
            text.add("Messages without declarations:\n" + rowTable());
        }
        if (!fits.isEmpty()) {
            text.add("Fit of the mean, with 95% confidence intervals; log is base 2:\n" + fitTable());
        }
        failure.ifPresent(first -> text.add(
                "Runs that failed count in no figure, and their rows in no fit. One of them:\n" + first.outcome()));
        return text.toString();
    }

    private Table rowTable() {
        var table = new Table(
                "series",
                "topology",
                "n",
                "dead",
                "samples",
                "failed",
                "mean",
                "deviation",
                "maximum",
                "mean/n",
                "busiest");
        for (Row row : rows) {
            List<Object> cells = new ArrayList<>(List.of(
                    row.series(), row.topology(), row.processors(), row.deadLinks(), row.samples(), row.failed()));
            if (row.completed() > 0) {
                Spread messages = row.messages();
                cells.addAll(List.of(
                        Table.decimal(messages.mean(), 1),
                        Table.decimal(messages.deviation(), 1),
                        Table.decimal(messages.max(), 0),
                        Table.decimal(messages.mean() / row.processors(), 2),
                        Table.decimal(row.of(Measure.MAX_PER_PROCESSOR).mean(), 1)));
            }
            table.add(cells);
        }
        return table.withoutZeroColumn("dead").withoutZeroColumn("failed");
    }

    private String fitTable() {
        var table = new Table("series", "n log n", "n", "constant");
        fits.forEach((series, fit) -> table.add(List.of(series, fit.nLogN(), fit.n(), fit.constant())));
        List<String> leftOut = rows.stream()
                .filter(row -> row.failed() > 0 && fits.containsKey(row.series()))
                .map(row -> row.series() + " at " + row.processors())
                .toList();
        return table
                + remark(
                        "The means lie further from this curve than chance explains, for ",
                        seriesJudged(Optional.of(false)))
                + remark(
                        "A sweep of three sizes, or of one sample a size, cannot show whether the curve suits the means: ",
                        seriesJudged(Optional.empty()))
                + remark("Rows with failed runs are left out of the fit: ", leftOut);
    }

    private List<String> seriesJudged(Optional<Boolean> adequate) {
        return fits.keySet().stream()
                .filter(series -> fit(series).adequate().equals(adequate))
                .toList();
    }

    private static String remark(String opening, List<String> subjects) {
        return subjects.isEmpty() ? "" : "\n" + opening + Text.oneLine(Text.some(subjects, subject -> subject)) + ".";
    }

    private static Map<String, @Nullable Object> facts(Fit fit) {
        Map<String, @Nullable Object> keys = new LinkedHashMap<>();
        Map<String, Object> intervals = new LinkedHashMap<>();
        BiConsumer<String, Fit.Estimate> add = (term, estimate) -> {
            double value = estimate.value();
            keys.put(term, value);
            estimate.margin().ifPresent(margin -> intervals.put(term, List.of(value - margin, value + margin)));
        };
        add.accept("nLogN", fit.nLogN());
        add.accept("n", fit.n());
        add.accept("constant", fit.constant());
        keys.put("intervals", intervals);
        keys.put("sizes", fit.sizes());
        keys.put("adequate", fit.adequate().orElse(null));
        return keys;
    }

    private static Map<String, List<Row>> bySeries(List<Row> rows) {
        return rows.stream().collect(Collectors.groupingBy(Row::series, LinkedHashMap::new, Collectors.toList()));
    }
}
