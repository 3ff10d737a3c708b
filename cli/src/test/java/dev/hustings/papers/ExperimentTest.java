package dev.hustings.papers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.ring.Rings;
import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Spread;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExperimentTest {
    /** The claims about rings need the full sample. The others show even in a quick one. */
    @ParameterizedTest
    @EnumSource(names = {"R1", "R2", "M1", "M2", "CHORDAL", "CONSENSUS"})
    void aQuickRunBearsOutTheClaims(Experiment experiment, @TempDir Path folder) {
        Findings findings =
                experiment.findings(experiment.sweep(Effort.QUICK).withSeed(1).run());

        assertThat(findings.claims()).isNotEmpty().allMatch(Claim::holds);
        findings.plot().write(folder.resolve("plot.png"));
        assertThat(folder.resolve("plot.png")).isNotEmptyFile();
    }

    @Test
    void compensationBeatsTheSpontaneousOrderEvenWhileItIsStillLearning() {
        Findings findings = Experiment.OPTIMISTIC.findings(
                Experiment.OPTIMISTIC.sweep(Effort.QUICK).withSeed(1).run());

        assertThat(findings.claims().get(0).holds()).as("%s", findings).isTrue();
    }

    @Test
    void theThesisTakesAHundredNRingsAtItsSizes() {
        Sweep sweep = Experiment.RINGS.sweep(Effort.THESIS);

        assertThat(sweep.sizes())
                .hasSize(65)
                .startsWith(21, 32, 34, 50, 55, 64, 89)
                .contains(1597, 2048)
                .endsWith(2400);
        assertThat(sweep.sizes())
                .isEqualTo(Experiment.RINGS.sweep(Effort.STANDARD).sizes());
        assertThat(sweep.samples().applyAsInt(2400)).isEqualTo(240_000);
    }

    /** Were the means exact, and the deviations 0.6n, above those of all three, this would be the fit's interval. */
    @Test
    void theStandardSampleMakesTheTightestToleranceSevenStandardErrors() {
        Fit fit = ringsWith(1).fit("chang-roberts");

        assertThat(7 * fit.nLogN().margin().orElseThrow() / 1.96).isLessThan(0.01);
    }

    @Test
    void meansThatAreThreePercentOffMissEveryClaim() {
        assertThat(Experiment.RINGS.findings(ringsWith(1)).allHold()).isTrue();
        Findings findings = Experiment.RINGS.findings(ringsWith(1.03));

        assertThat(findings.claims()).hasSize(4).noneMatch(Claim::holds);
        assertThat(findings.toString()).contains("MISSED");
    }

    @Test
    void aFurtherFactorOfLogNDoesNotLevelOff() {
        SweepReport report = Sweep.of(Series.of(Rings.dkr()))
                .over(16, 64, 256)
                .withSamples(20)
                .withSeed(1)
                .run();
        ToDoubleFunction<Row> each = row -> row.messages().mean() / row.processors();

        assertThat(Claim.levelsOff("O(n)", report.rows(), each).holds()).isFalse();
        assertThat(Claim.levelsOff(
                                "O(n log n)",
                                report.rows(),
                                row -> each.applyAsDouble(row) / Fit.log2(row.processors()))
                        .holds())
                .isTrue();
    }

    /** A report of the standard sweep whose means are this multiple of the expected ones. */
    private static SweepReport ringsWith(double factor) {
        Sweep sweep = Experiment.RINGS.sweep(Effort.STANDARD);
        List<Row> rows = new ArrayList<>();
        Map<String, Fit> fits = new HashMap<>();
        for (Series series : sweep.series()) {
            List<Row> own = sweep.sizes().stream()
                    .map(n -> {
                        double mean = series.name().equals("peterson")
                                ? 0.873 * n * Fit.log2(n)
                                : n * (Math.log(n) + 0.5772) + 0.5;
                        var spread = new Spread(factor * mean, 0.6 * n, 0, 0);
                        return new Row(
                                series.name(),
                                "ring:" + n,
                                n,
                                0,
                                sweep.samples().applyAsInt(n),
                                0,
                                Map.of("messages", spread));
                    })
                    .toList();
            rows.addAll(own);
            fits.put(series.name(), Fit.of(own).orElseThrow());
        }
        return new SweepReport(1, rows, rows.size(), fits, Optional.empty());
    }
}
