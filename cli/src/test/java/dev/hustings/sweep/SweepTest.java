package dev.hustings.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.mesh.Meshes;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Simulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.BrokenBarrierException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SweepTest {
    private static final Series DGS = Series.of(Rings.dgs());

    @Test
    void theExampleOfTheManualFindsTheMeanOfDgs() {
        SweepReport report = Sweep.of(
                        Series.of(Rings.dgs()), Series.of(Rings.r1()).withDeadLinks(n -> 1))
                .over(16, 32, 64, 128)
                .withSamples(200)
                .withSeed(1)
                .run();
        Fit.Estimate slope = report.fit("dgs").nLogN();

        assertThat(slope.value()).isCloseTo(Math.log(2), within(slope.margin().orElseThrow()));
        assertThat(report.rows("dgs").get(0).of(Measure.DECLARATIONS).mean()).isEqualTo(16);
        assertThat(report.rows("r1")).extracting(Row::deadLinks).containsOnly(1);
        assertThat(report.status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void aRowSumsUpExactlyTheRunsThatTheSimulatorMade() {
        Queue<Outcome<?>> outcomes = new ConcurrentLinkedQueue<>();
        Row row = Sweep.of(DGS)
                .over(30)
                .withSamples(301)
                .withoutFit()
                .alsoMeasuring(Measure.of("kept", outcome -> outcomes.add(outcome) ? 1 : 0))
                .run()
                .rows()
                .get(0);

        double[] counts = outcomes.stream()
                .mapToDouble(outcome ->
                        Simulator.run(Scenario.of(outcome.network())).traffic().messages() - 30)
                .toArray();
        var all = DoubleStream.of(counts).summaryStatistics();
        double squares = DoubleStream.of(counts)
                .map(count -> Math.pow(count - all.getAverage(), 2))
                .sum();
        assertThat(outcomes.stream().map(Outcome::seed).distinct()).hasSize(301);
        assertThat(row.messages().mean()).isEqualTo(all.getAverage());
        assertThat(row.messages().deviation()).isCloseTo(Math.sqrt(squares / 300), within(1e-9));
        assertThat(row.messages().max()).isEqualTo(all.getMax());
        assertThat(row.messages().min()).isEqualTo(all.getMin());
    }

    @Test
    void theSeedFixesEveryDigitWhateverTheThreads() {
        Sweep sweep = Sweep.of(DGS, Series.of(Rings.r1()).withRandomFaults(Set.of()))
                .over(8, 12, 20)
                .withSamples(150)
                .withSeed(7);

        SweepReport alone = sweep.withThreads(1).run();

        assertThat(sweep.withThreads(7).run()).isEqualTo(alone);
        assertThat(sweep.withSeed(8).run().rows()).isNotEqualTo(alone.rows());
    }

    @Test
    void aFurtherSizeOrSeriesChangesNoOtherRow() {
        List<Row> few = Sweep.of(DGS).over(8, 12, 20).withSeed(7).run().rows();

        assertThat(Sweep.of(Series.of(Rings.dg()), DGS)
                        .over(5, 8, 12, 20)
                        .withSeed(7)
                        .run()
                        .rows())
                .containsAll(few);
    }

    @Test
    void everyThreadWorksAtOnceEvenWithOneSampleASize() {
        var allThree = new CyclicBarrier(3);
        Measure meeting = Measure.of("meeting", outcome -> {
            try {
                return allThree.await();
            } catch (InterruptedException | BrokenBarrierException e) {
                throw new IllegalStateException(e);
            }
        });

        SweepReport report = Sweep.of(DGS)
                .over(4, 5, 6)
                .withSamples(1)
                .withThreads(3)
                .alsoMeasuring(meeting)
                .run();

        assertThat(report.rows()).extracting(row -> row.of(meeting).mean()).containsExactlyInAnyOrder(0.0, 1.0, 2.0);
    }

    @Test
    void anInterruptedThreadGetsTheFinishedRowsOfEverySeriesAndKeepsItsFlag() {
        SweepReport report = Sweep.of(DGS, Series.of(Rings.dg()))
                .over(4, 5, 6, 7)
                .alsoMeasuring(neverEndingAt(Set.of(7), new CountDownLatch(0)))
                .run(new Monitor() {
                    @Override
                    public void finished(Row row) {
                        if (row.processors() == 6 && row.series().equals("dg")) {
                            Thread.currentThread().interrupt();
                        }
                    }
                });

        assertThat(Thread.interrupted()).isTrue();
        assertThat(report.status()).isEqualTo(Status.INCOMPLETE);
        assertThat(report.rows()).extracting(Row::processors).containsExactly(4, 5, 6, 4, 5, 6);
        assertThat(report.fits()).containsOnlyKeys("dgs", "dg");
    }

    @Test
    void aStoppedSweepKeepsTheRowsThatPassedASlowOne() {
        var bothStuck = new CountDownLatch(2);

        SweepReport report = Sweep.of(DGS)
                .over(4, 5, 6, 7)
                .withSamples(1)
                .withThreads(2)
                .alsoMeasuring(neverEndingAt(Set.of(4, 7), bothStuck))
                .run(new Monitor() {
                    @Override
                    public boolean wantsToStop() {
                        return bothStuck.getCount() == 0;
                    }
                });

        assertThat(report.rows()).extracting(Row::processors).containsExactly(5, 6);
        assertThat(report.status()).isEqualTo(Status.INCOMPLETE);
    }

    @Test
    void aFitThatCannotBeTestedIsNotDrawn() {
        Sweep quadratic = Sweep.of(Series.of(Rings.leLann()));

        for (Sweep sweep : List.of(
                quadratic.over(4, 8, 16).withSamples(2),
                quadratic.over(4, 8, 16, 32).withSamples(1))) {
            SweepReport report = sweep.run();
            Plot.Curve curve = Plot.ofMeans(report).curves().get(0);

            assertThat(report.fit("lelann").adequate()).isEmpty();
            assertThat(report.toString()).contains("cannot show whether the curve suits the means: lelann.");
            assertThat(curve.line()).isEqualTo(curve.dots());
        }
    }

    @Test
    void aFitIsDrawnOverItsOwnSizesInUnevenStepsWhichXChartCannotTakeForTicks() {
        SweepReport report = Sweep.of(DGS.withDeadLinks(size -> size == 128 ? 1 : 0))
                .over(8, 16, 32, 64, 128)
                .withSamples(20)
                .withSeed(1)
                .run();

        List<Double> places = Plot.ofMeans(report).curves().get(0).line().stream()
                .map(dot -> Fit.log2(dot.x()))
                .toList();

        assertThat(places).hasSizeGreaterThan(50).isSorted();
        assertThat(places.get(0)).isCloseTo(3, within(1e-9));
        assertThat(places.get(places.size() - 1)).isCloseTo(6, within(1e-9));
        assertThat(places.get(2) - places.get(1)).isGreaterThan(1.5 * (places.get(1) - places.get(0)));
    }

    @Test
    void runsThatStallAreCountedApartAndOneCanBeRepeated() {
        SweepReport report = Sweep.of(DGS.withDeadLinks(size -> size == 5 ? 1 : 0))
                .over(4, 5, 6)
                .withSamples(10)
                .run();

        assertThat(report.status()).isEqualTo(Status.STALLED);
        assertThat(report.rows()).extracting(Row::failed).containsExactly(0, 10, 0);
        assertThat(report.fits()).isEmpty();
        SweepReport.Failure failure = report.failure().orElseThrow();
        assertThat(failure.trial().run().traffic()).isEqualTo(failure.outcome().traffic());
    }

    @Test
    void aSizeThatCannotRunIsRefusedBeforeAnyRun() {
        var runs = new AtomicInteger();
        Sweep sweep = Sweep.of(Series.of(Rings.r1()).with("lower", size -> 4))
                .over(4, 5, 6, 100)
                .alsoMeasuring(Measure.of("runs", outcome -> runs.incrementAndGet()));

        assertThatThrownBy(sweep::run).isInstanceOf(BadInputException.class).hasMessageStartingWith("r1 at size 100: ");
        assertThat(runs).hasValue(0);
    }

    @Test
    void whatAMeasureThrowsReachesTheCaller() {
        Sweep sweep = Sweep.of(DGS).over(4, 5, 6).alsoMeasuring(Measure.of("broken", outcome -> {
            throw new ArithmeticException("mine");
        }));

        assertThatThrownBy(sweep::run).isInstanceOf(ArithmeticException.class).hasMessage("mine");
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+x", "-x", "@SUM(A1)", " =x", "\tx", "a,\"b\"\nc", "$\\x$ é"})
    void aUsersNameStaysTextInCsvAndInAPlot(String name, @TempDir Path folder) throws IOException {
        Sweep sweep = Sweep.of(DGS.named(name)).over(4).withSamples(2).withoutFit();
        SweepReport report = sweep.run();
        Path file = folder.resolve("rows.csv");

        try (var writer = new RowWriter(file, sweep.seed(), sweep.measures())) {
            report.rows().forEach(writer::write);
        }
        Plot.ofMeans(report).write(folder.resolve("plot.png"));

        var records = CSVParser.parse(Files.readString(file), CSVFormat.RFC4180).getRecords();
        assertThat(records).hasSize(2);
        assertThat(records.get(1).get(0)).isEqualTo(name.matches("(?s)[a$].*") ? name : "'" + name);
        assertThat(report.toString()).hasLineCount(5);
        assertThat(folder.resolve("plot.png")).isNotEmptyFile();
    }

    @Test
    void oneSizeIsPlottedAgainstItsDeadLinks() {
        SweepReport report = Sweep.of(IntStream.of(0, 2)
                        .mapToObj(count -> Series.of(Meshes.m1())
                                .withDeadLinks(size -> count)
                                .named("m1 dead=" + count))
                        .toList())
                .over(16)
                .withSamples(2)
                .withoutFit()
                .run();

        assertThat(Plot.ofMeans(report).curves())
                .singleElement()
                .satisfies(curve ->
                        assertThat(curve.dots()).extracting(Plot.Dot::x).containsExactly(0.0, 2.0));
    }

    /** Holds each run of these sizes until the sweep has ended. */
    private static Measure neverEndingAt(Set<Integer> sizes, CountDownLatch stuck) {
        return Measure.of("stuck", outcome -> {
            if (sizes.contains(outcome.network().topology().size())) {
                stuck.countDown();
                try {
                    new CountDownLatch(1).await();
                } catch (InterruptedException ended) {
                    Thread.currentThread().interrupt();
                }
            }
            return 0;
        });
    }
}
