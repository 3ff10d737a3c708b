package dev.hustings.papers;

import static java.util.stream.Collectors.joining;

import dev.hustings.consensus.Consensus;
import dev.hustings.decision.Stance;
import dev.hustings.engine.Observer;
import dev.hustings.sweep.Measure;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import dev.hustings.trace.Entry;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Pereira and Oliveira's four mutations of consensus, without faults, on the simulator's model of a LAN. */
final class MutationCosts {
    private static final List<String> MUTATIONS = List.of("early", "centralized", "ring", "gossip");

    private static final Measure LAST_DECISION = new Measure("lastDecisionMillis", () -> {
        var clock = new DecisionClock();
        return new Measure.Meter(clock, outcome -> clock.lastNanos / 1e6);
    });

    /** Each message is a load on its sender and on its receiver. */
    private static final Measure MEAN_LOAD = Measure.of(
            "meanPerProcessor",
            outcome ->
                    (double) (outcome.traffic().messages() + outcome.traffic().delivered())
                            / outcome.network().topology().size());

    private MutationCosts() {}

    static Sweep sweep(Effort effort) {
        return Sweep.of(MUTATIONS.stream()
                        .map(mutation -> Series.of(Consensus.consensus().with("mutation", mutation))
                                .named(mutation))
                        .toList())
                .over(effort.sizes(5, 20, 100, 300))
                .withSamples(size -> effort.samples(Math.max(2, 500 / size)))
                .alsoMeasuring(LAST_DECISION, MEAN_LOAD)
                .withoutFit();
    }

    static Findings findings(SweepReport report) {
        ToDoubleFunction<Row> latency = row -> row.of(LAST_DECISION).mean();
        ToDoubleFunction<Row> busiest = row -> row.of(Measure.MAX_PER_PROCESSOR).mean();
        List<Row> largest = MUTATIONS.stream()
                .map(report::rows)
                .map(rows -> rows.get(rows.size() - 1))
                .toList();
        return new Findings(
                "The four mutations of consensus (Pereira and Oliveira, section 3)",
                List.of(
                        table(
                                "Milliseconds to the last decision",
                                report,
                                latency,
                                "0.3 0.6 2.6 7.6",
                                "0.4 0.6 2.6 7.6",
                                "0.7 3.5 17.9 53.9",
                                "0.4 0.9 1.3 1.6"),
                        table(
                                "Messages sent and received, the mean over processors",
                                report,
                                row -> row.of(MEAN_LOAD).mean(),
                                "16 76 396 1196",
                                "4.8 5.7 5.9 6.0",
                                "2.8 3 3 3",
                                "6.5 20 44 70"),
                        table(
                                "Messages sent and received by the busiest processor",
                                report,
                                busiest,
                                "16 76 396 1196",
                                "12 57 297 897",
                                "4 4 4 4",
                                "8 28 74 105")),
                List.of(
                        first("ring loads its busiest processor least", "ring", largest, busiest, 1),
                        first("ring is the slowest", "ring", largest, latency, -1),
                        first("gossip is the fastest", "gossip", largest, latency, 1),
                        first(
                                "gossip has the next lightest load",
                                "gossip",
                                largest.stream()
                                        .filter(row -> !row.series().equals("ring"))
                                        .toList(),
                                busiest,
                                1)),
                Plot.bySize("Time to the last decision", new Plot.Axis("milliseconds", true), report, latency));
    }

    private static Map.Entry<String, Table> table(
            String caption, SweepReport report, ToDoubleFunction<Row> figure, String... prototype) {
        Map<String, String> byMutation =
                MUTATIONS.stream().collect(Collectors.toMap(name -> name, name -> prototype[MUTATIONS.indexOf(name)]));
        return Map.entry(
                caption + Grid.BRACKETS,
                Grid.of(report, row -> Table.decimal(figure.applyAsDouble(row), 1), byMutation));
    }

    /** That a mutation comes first among these rows, when they are sorted up (1) or down (-1). */
    private static Claim first(
            String statement, String mutation, List<Row> rows, ToDoubleFunction<Row> figure, int direction) {
        List<Row> ranked = rows.stream()
                .sorted(Comparator.comparingDouble(row -> direction * figure.applyAsDouble(row)))
                .toList();
        return new Claim(
                "at n = " + rows.get(0).processors() + ", " + statement,
                ranked.stream()
                        .limit(2)
                        .map(row -> row.series() + " " + Table.decimal(figure.applyAsDouble(row), 1))
                        .collect(joining(", then ")),
                ranked.get(0).series().equals(mutation));
    }

    /** Only the trace tells the time of a step, and it follows that step's outputs. */
    private static final class DecisionClock implements Observer {
        private boolean deciding;
        private long lastNanos;

        @Override
        public boolean wantsTrace() {
            return true;
        }

        @Override
        public boolean wantsStates() {
            return false;
        }

        @Override
        public void output(int position, Object output) {
            deciding |= output instanceof Stance.Decided;
        }

        @Override
        public void record(Entry entry) {
            if (deciding && entry instanceof Entry.Step step) {
                lastNanos = Math.max(lastNanos, step.nanos());
                deciding = false;
            }
        }
    }
}
