package dev.hustings.papers;

import dev.hustings.order.OrderResult;
import dev.hustings.order.TotalOrder;
import dev.hustings.simulator.Latency;
import dev.hustings.sweep.Measure;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Pereira and Oliveira's optimistic total order, in two clusters of five with 20 ms inside and 40 ms between. */
final class HitRates {
    private static final int MEMBERS = 10;

    private static final int PAYLOADS = 4000;
    private static final int QUICK_PAYLOADS = 400;

    /** The standard deviation of a flight, as a percentage of its mean. */
    private static final List<Integer> JITTERS = List.of(0, 1, 3, 5, 10);

    private record Setting(int rate, boolean compensated, List<Integer> prototype) {
        String name() {
            return rate + "/s, " + (compensated ? "compensated" : "spontaneous");
        }

        String name(int jitter) {
            return name() + ", jitter " + jitter + "%";
        }
    }

    private static final List<Setting> SETTINGS = List.of(
            new Setting(100, false, List.of(61, 60, 59, 58, 55)),
            new Setting(100, true, List.of(100, 98, 93, 90, 82)),
            new Setting(400, false, List.of(37, 36, 34, 32, 29)),
            new Setting(400, true, List.of(100, 92, 80, 71, 55)));

    private static final Measure HIT_PERCENT =
            Measure.of("hitPercent", outcome -> 100 * ((OrderResult) outcome.result()).hitRate());

    private HitRates() {}

    static Sweep sweep(Effort effort) {
        int payloads = effort == Effort.QUICK ? QUICK_PAYLOADS : PAYLOADS;
        return Sweep.of(SETTINGS.stream()
                        .flatMap(setting -> JITTERS.stream().map(jitter -> series(setting, jitter, payloads)))
                        .toList())
                .over(MEMBERS)
                .withSamples(effort.samples(2))
                .alsoMeasuring(HIT_PERCENT)
                .withoutFit();
    }

    static Findings findings(SweepReport report) {
        var table =
                new Table(Stream.concat(Stream.of("series"), JITTERS.stream().map(jitter -> "jitter " + jitter + "%"))
                        .toList());
        List<Plot.Curve> curves = new ArrayList<>();
        double leastGain = Double.MAX_VALUE;
        double leastWithoutJitter = Double.MAX_VALUE;
        for (Setting setting : SETTINGS) {
            List<String> cells = new ArrayList<>(List.of(setting.name()));
            List<Plot.Dot> dots = new ArrayList<>();
            for (int jitter : JITTERS) {
                double hits = hits(report, setting, jitter);
                cells.add(Grid.beside(
                        Table.decimal(hits, 0),
                        setting.prototype().get(dots.size()).toString()));
                dots.add(new Plot.Dot(jitter, hits));
                if (setting.compensated()) {
                    leastGain = Math.min(
                            leastGain, hits - hits(report, new Setting(setting.rate(), false, List.of()), jitter));
                    leastWithoutJitter = Math.min(leastWithoutJitter, hits(report, setting, 0));
                }
            }
            table.add(cells);
            curves.add(new Plot.Curve(setting.name(), dots, dots));
        }
        return new Findings(
                "Optimistic delivery against jitter (Pereira and Oliveira, section 2)",
                List.of(Map.entry("Percentage of right guesses, by payloads a second" + Grid.BRACKETS, table)),
                List.of(
                        new Claim(
                                "compensation beats the spontaneous order everywhere",
                                "by at least " + Table.decimal(leastGain, 0) + " points",
                                leastGain > 0),
                        new Claim(
                                "without jitter it guesses over 95% right",
                                "at least " + Table.decimal(leastWithoutJitter, 1) + "%", leastWithoutJitter > 95)),
                new Plot(
                        "Optimistic hit rate between two clusters",
                        Plot.Axis.linear("jitter: deviation of a flight, % of its mean"),
                        Plot.Axis.linear("right guesses, %"),
                        curves));
    }

    private static Series series(Setting setting, int jitter, int payloads) {
        // The simulator's jitter is even over an interval, whose half-width is √3 deviations.
        var network = new Latency(
                (from, to) -> Duration.ofMillis(from / (MEMBERS / 2) == to / (MEMBERS / 2) ? 20 : 40),
                jitter / 100.0 * Math.sqrt(3),
                Duration.ZERO);
        return Series.of(TotalOrder.totalOrder()
                        .with("messages", payloads / MEMBERS)
                        .with("rate", setting.rate())
                        // From half-way, when the delays are learnt, up to the last eighth, which thins out and is easy
                        // to guess.
                        .with("warm-up", payloads / 2)
                        .with("measured", payloads / 2 - payloads / 8)
                        .with("compensation", setting.compensated() ? "on" : "off"))
                .withScheduler(network)
                .named(setting.name(jitter));
    }

    private static double hits(SweepReport report, Setting setting, int jitter) {
        return report.rows(setting.name(jitter)).get(0).of(HIT_PERCENT).mean();
    }
}
