package dev.hustings.papers;

import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Table;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Something that a reproduction should show, with what was measured and whether it did. */
public record Claim(String statement, String measured, boolean holds) {
    /** That an estimate lies within {@code tolerance} of a published figure. */
    static Claim near(String what, Fit.Estimate estimate, double published, double tolerance) {
        return new Claim(
                what + " is within " + tolerance + " of " + published,
                estimate.toString(),
                Math.abs(estimate.value() - published) <= tolerance);
    }

    /**
     * That a cost, divided by its claimed order, levels off. Samples cannot prove an order of growth, but they can tell
     * it from the next: the ratio must grow by less than the square root of what a further factor of log x would add.
     *
     * @param x what grows from the one row to the other
     */
    static Claim levelsOff(String statement, Row from, Row to, ToDoubleFunction<Row> x, ToDoubleFunction<Row> ratio) {
        double before = ratio.applyAsDouble(from);
        double after = ratio.applyAsDouble(to);
        double limit = before * Math.sqrt(Math.log(x.applyAsDouble(to)) / Math.log(x.applyAsDouble(from)));
        return new Claim(
                statement,
                Table.decimal(before, 2) + " at " + Table.decimal(x.applyAsDouble(from), 0) + " and "
                        + Table.decimal(after, 2) + " at " + Table.decimal(x.applyAsDouble(to), 0) + " (limit "
                        + Table.decimal(limit, 2) + ")",
                after < limit);
    }

    /** As above, between the largest size of a series and the size two before it. */
    static Claim levelsOff(String statement, List<Row> series, ToDoubleFunction<Row> ratio) {
        return levelsOff(
                statement, series.get(series.size() - 3), series.get(series.size() - 1), Row::processors, ratio);
    }

    String verdict() {
        return holds ? "holds" : "MISSED";
    }
}
