package dev.hustings.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FitTest {
    private static final int[] SIZES = {20, 50, 100, 300, 1000, 3000};

    @Test
    void recoversTheCoefficientsOfAnExactCurveUpToMillionsOfProcessors() {
        Fit fit = fit(FitTest::curve, 0, 10, 1000, 30_000, 1_000_000, 10_000_000);

        assertThat(fit.nLogN().value()).isCloseTo(0.7, within(1e-9));
        assertThat(fit.n().value()).isCloseTo(0.5, within(1e-8));
        assertThat(fit.constant().value()).isCloseTo(3, within(1e-5));
        assertThat(fit.nLogN().margin().orElseThrow()).isLessThan(1e-9);
        assertThat(fit.adequate()).contains(true);
    }

    @Test
    void aNoisyRowHardlyMovesTheCurve() {
        List<Row> rows = new ArrayList<>(IntStream.of(SIZES)
                .mapToObj(size -> row(size, curve(size), 1, 100))
                .toList());
        rows.add(row(500, 2 * curve(500), 1e5, 100));

        assertThat(Fit.of(rows).orElseThrow().nLogN().value()).isCloseTo(0.7, within(1e-6));
    }

    @Test
    void samplesThatAgreeByLuckDoNotPinTheCurve() {
        List<Row> rows = new ArrayList<>(IntStream.of(SIZES)
                .mapToObj(size -> row(size, curve(size), size, 10_000))
                .toList());
        rows.add(row(500, curve(500) + 500, 0, 2));

        assertThat(Fit.of(rows).orElseThrow().at(500)).isCloseTo(curve(500), within(1.0));
    }

    @ParameterizedTest
    @CsvSource({"3, 5", "3, 100", "6, 5", "6, 100"})
    void theIntervalHoldsTheTrueValueInAboutNineteenSweepsOfTwenty(int sizes, int samples) {
        var random = new Random(1);
        int covered = 0;
        int adequate = 0;
        for (int sweep = 0; sweep < 1000; sweep++) {
            Fit fit = Fit.of(IntStream.of(SIZES)
                            .limit(sizes)
                            .mapToObj(size -> sampled(size, samples, random))
                            .toList())
                    .orElseThrow();
            covered +=
                    Math.abs(fit.nLogN().value() - 0.7) <= fit.nLogN().margin().orElseThrow() ? 1 : 0;
            adequate += fit.adequate().equals(sizes == 3 ? Optional.empty() : Optional.of(true)) ? 1 : 0;
        }

        assertThat(covered).isBetween(935, 990);
        assertThat(adequate).isGreaterThan(990);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0, 0.5})
    void aQuadraticCostIsNotPassedOffAsNLogN(double deviation) {
        Fit fit = fit(size -> (double) size * size, deviation, 100, SIZES);

        assertThat(fit.adequate()).contains(false);
        assertThat(fit.nLogN().margin().orElseThrow()).isGreaterThan(fit.nLogN().value() / 10);
    }

    @Test
    void threeSingleRunsGiveACurveButNoInterval() {
        assertThat(fit(FitTest::curve, 0, 1, 10, 20, 30).nLogN()).hasToString("0.700");
    }

    @Test
    void sizesAtWhichNoRunCompletedDoNotCount() {
        var failed = new Row("a", "ring:40", 40, 0, 5, 5, Map.of());

        assertThat(Fit.of(List.of(row(10, 1, 1, 5), row(20, 2, 1, 5), failed))).isEmpty();
    }

    @Test
    void aRowWithFailedRunsDoesNotBendTheCurve() {
        List<Row> rows = new ArrayList<>(IntStream.of(10, 20, 40)
                .mapToObj(size -> row(size, curve(size), 1, 50))
                .toList());
        rows.add(new Row("a", "ring:80", 80, 0, 50, 1, Map.of("messages", new Spread(curve(80) / 2, 1, 0, 0))));

        Fit fit = Fit.of(rows).orElseThrow();

        assertThat(fit.sizes()).containsExactly(10, 20, 40);
        assertThat(fit.at(80)).isCloseTo(curve(80), within(1e-6));
    }

    private static double curve(int size) {
        return 0.7 * size * Math.log(size) / Math.log(2) + 0.5 * size + 3;
    }

    private static Fit fit(IntToDoubleFunction mean, double deviationEach, int samples, int... sizes) {
        return Fit.of(IntStream.of(sizes)
                        .mapToObj(size -> row(size, mean.applyAsDouble(size), deviationEach * size, samples))
                        .toList())
                .orElseThrow();
    }

    private static Row sampled(int size, int samples, Random random) {
        double[] runs = DoubleStream.generate(() -> random.nextGaussian(curve(size), 0.5 * size))
                .limit(samples)
                .toArray();
        double mean = DoubleStream.of(runs).average().orElseThrow();
        double squares =
                DoubleStream.of(runs).map(run -> (run - mean) * (run - mean)).sum();
        return row(size, mean, Math.sqrt(squares / (samples - 1)), samples);
    }

    private static Row row(int size, double mean, double deviation, int samples) {
        return new Row("a", "ring:" + size, size, 0, samples, 0, Map.of("messages", new Spread(mean, deviation, 0, 0)));
    }
}
