package dev.hustings.sweep;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.IntFunction;
import org.hipparchus.distribution.continuous.FDistribution;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.linear.ArrayRealVector;
import org.hipparchus.linear.MatrixUtils;
import org.hipparchus.linear.QRDecomposition;
import org.hipparchus.linear.RealMatrix;
import org.hipparchus.linear.RealVector;

/**
 * The mean number of messages as β0 + β1·n + β2·n·log₂ n, by weighted least squares (Yi, section 4.4). Each mean weighs
 * as the inverse of its variance.
 *
 * <p>The intervals come from the deviations of the samples, so three sizes are enough. They widen in proportion when
 * the means lie further from the curve than those deviations explain. If no count varies, they come from that distance
 * alone.
 *
 * @param sizes the numbers of processors of the rows that were fitted
 * @param adequate false if the means lie further from the curve than chance would put them once in a thousand sweeps;
 *     empty if the rows cannot tell, because they have only three sizes or no size has a second sample
 */
public record Fit(Estimate nLogN, Estimate n, Estimate constant, List<Integer> sizes, Optional<Boolean> adequate) {
    public static final int FEWEST_SIZES = 3;
    public static final double CONFIDENCE = 0.95;
    private static final double LEAST_CHANCE = 0.001;
    private static final double ROUNDING_ERROR = 1e-9;

    /** A coefficient with half the width of its confidence interval, if the rows allow one. */
    public record Estimate(double value, OptionalDouble margin) {
        /** Such as "0.693 ± 0.004". */
        @Override
        public String toString() {
            return Table.decimal(value, 3) + (margin.isEmpty() ? "" : " ± " + Table.decimal(margin.getAsDouble(), 3));
        }
    }

    /**
     * Fits those rows of one series in which no run failed: a limit cuts off the dearest runs, and so lowers the mean of
     * the rest. Empty if that leaves fewer than three sizes.
     */
    public static Optional<Fit> of(List<Row> series) {
        List<Row> rows = series.stream().filter(row -> row.failed() == 0).toList();
        if (rows.stream().map(Row::processors).distinct().count() < FEWEST_SIZES) {
            return Optional.empty();
        }
        // A few samples can agree by luck, and must not pin the curve. They borrow the others' deviation.
        OptionalDouble usualDeviation = rows.stream()
                .mapToDouble(row -> row.messages().deviation() / row.processors())
                .filter(deviation -> deviation > 0)
                .average();
        RealMatrix terms = MatrixUtils.createRealMatrix(rows.size(), FEWEST_SIZES);
        RealVector means = new ArrayRealVector(rows.size());
        for (int at = 0; at < rows.size(); at++) {
            Row row = rows.get(at);
            double size = row.processors();
            double own = row.messages().deviation();
            double error = (own > 0 ? own : usualDeviation.orElse(1) * size) / Math.sqrt(row.completed());
            terms.setRow(at, new double[] {size * log2(size) / error, size / error, 1 / error});
            means.setEntry(at, row.messages().mean() / error);
        }
        RealMatrix solver = new QRDecomposition(terms).getSolver().getInverse();
        RealVector beta = solver.operate(means);
        double misfit = terms.operate(beta).getDistance(means);
        int spare = rows.size() - FEWEST_SIZES;

        OptionalDouble width;
        boolean close;
        if (usualDeviation.isPresent()) {
            int fewest = rows.stream().mapToInt(Row::completed).min().orElseThrow();
            double excess = spare == 0 ? 1 : Math.max(1, misfit / Math.sqrt(spare));
            width = OptionalDouble.of(quantile(Math.max(1, fewest - 1)) * excess);
            close = spare == 0 || isChance(misfit, spare, fewest);
        } else {
            width = spare == 0
                    ? OptionalDouble.empty()
                    : OptionalDouble.of(quantile(spare) * misfit / Math.sqrt(spare));
            close = misfit <= ROUNDING_ERROR * means.getNorm();
        }
        boolean testable = spare > 0 && rows.stream().anyMatch(row -> row.completed() > 1);
        IntFunction<Estimate> estimate = term -> new Estimate(
                beta.getEntry(term),
                width.stream()
                        .map(times -> times * solver.getRowVector(term).getNorm())
                        .findAny());
        return Optional.of(new Fit(
                estimate.apply(0),
                estimate.apply(1),
                estimate.apply(2),
                rows.stream().map(Row::processors).toList(),
                testable ? Optional.of(close) : Optional.empty()));
    }

    /** The fitted mean for this many processors. */
    public double at(double size) {
        return nLogN.value() * size * log2(size) + n.value() * size + constant.value();
    }

    public static double log2(double value) {
        return StrictMath.log(value) / StrictMath.log(2);
    }

    /** The deviations are themselves estimates, so the ratio follows F, and χ² only in the limit of many samples. */
    private static boolean isChance(double misfit, int spare, int fewestSamples) {
        var ratios = new FDistribution(spare, Math.max(1, fewestSamples - 1));
        return ratios.cumulativeProbability(misfit * misfit / spare) < 1 - LEAST_CHANCE;
    }

    private static double quantile(int degreesOfFreedom) {
        return new TDistribution(degreesOfFreedom).inverseCumulativeProbability((1 + CONFIDENCE) / 2);
    }
}
