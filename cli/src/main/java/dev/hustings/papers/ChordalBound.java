package dev.hustings.papers;

import dev.hustings.checker.Checker;
import dev.hustings.chordal.Chordal;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.sweep.Fit;
import dev.hustings.sweep.Measure;
import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Row;
import dev.hustings.sweep.Series;
import dev.hustings.sweep.Sweep;
import dev.hustings.sweep.SweepReport;
import dev.hustings.sweep.Table;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Mans and Santoro's Theorem 2.1, which bounds messages by 3n log k + 4(n - 1) for k starters. */
final class ChordalBound {
    /** {@code starters} processors wake by themselves, on a network with this share of its links dead. */
    private record Case(Topology topology, int percentDead, int starters, String prototypeMean) {
        String name() {
            return topology + ", " + percentDead + "% dead, k = " + starters;
        }

        Series series() {
            Network<?> network = Network.of(Chordal.chordal(), topology).withInitiators(Initiators.random(starters));
            return Series.of(name(), size -> Scenario.of(network))
                    .withDeadLinks(size -> (int) (topology.linkCount() * percentDead / 100))
                    .onlyAt(size -> size == topology.size());
        }
    }

    private static final Topology DOUBLE_LOOP = Topology.chordalRing(256, 16);
    private static final List<Case> CASES = List.of(
            new Case(Topology.ring(256), 0, 1, "1,020"),
            new Case(Topology.ring(256), 0, 256, "3,260"),
            new Case(DOUBLE_LOOP, 30, 1, "1,260"),
            new Case(DOUBLE_LOOP, 30, 2, "-"),
            new Case(DOUBLE_LOOP, 30, 4, "-"),
            new Case(DOUBLE_LOOP, 30, 16, "1,680"),
            new Case(DOUBLE_LOOP, 30, 64, "-"),
            new Case(DOUBLE_LOOP, 30, 256, "2,368"),
            new Case(Topology.chordalRing(16, 3, 8), 20, 16, "105"),
            new Case(Topology.complete(128), 0, 128, "1,439"),
            new Case(Topology.complete(128), 90, 128, "867"));

    private static final Measure ALL_MESSAGES =
            Measure.of("allMessages", outcome -> outcome.traffic().messages());
    private static final Measure OUR_BOUND =
            Measure.of("bound", outcome -> outcome.bound().orElseThrow());
    private static final Measure OVER_PRINTED = Measure.of(
            "overPrintedBound", outcome -> outcome.traffic().messages() > printed(outcome.network()) ? 1 : 0);

    private ChordalBound() {}

    static Sweep sweep(Effort effort) {
        return Sweep.of(CASES.stream().map(Case::series).toList())
                .over(CASES.stream().mapToInt(one -> one.topology().size()).toArray())
                .withSamples(effort.samples(200))
                .alsoMeasuring(ALL_MESSAGES, OUR_BOUND, OVER_PRINTED)
                .withoutFit();
    }

    static Findings findings(SweepReport report) {
        var table = new Table("case", "mean", "maximum", "printed bound", "runs over it", "our bound");
        List<Plot.Dot> most = new ArrayList<>();
        List<Plot.Dot> printed = new ArrayList<>();
        List<Plot.Dot> ours = new ArrayList<>();
        double overWithMany = 0;
        for (Case one : CASES) {
            Row row = report.rows(one.name()).get(0);
            double claimed = printed(row.processors(), one.starters());
            table.add(List.of(
                    one.name(),
                    Grid.beside(Table.decimal(row.of(ALL_MESSAGES).mean(), 0), one.prototypeMean()),
                    Table.decimal(row.of(ALL_MESSAGES).max(), 0),
                    Table.decimal(claimed, 0),
                    Table.decimal(100 * row.of(OVER_PRINTED).mean(), 0) + "%",
                    Table.decimal(row.of(OUR_BOUND).max(), 0)));
            overWithMany += one.starters() > 2 ? row.of(OVER_PRINTED).mean() * row.samples() : 0;
            if (one.topology().equals(DOUBLE_LOOP)) {
                most.add(new Plot.Dot(one.starters(), row.of(ALL_MESSAGES).max()));
                printed.add(new Plot.Dot(one.starters(), claimed));
                ours.add(new Plot.Dot(one.starters(), row.of(OUR_BOUND).max()));
            }
        }
        return new Findings(
                "The chordal bound, 3n log k + 4(n - 1) (Mans and Santoro, Theorem 2.1)",
                List.of(Map.entry("Messages with k starters" + Grid.BRACKETS, table)),
                List.of(
                        exceeded(2),
                        exceeded(2, 3),
                        new Claim(
                                "no run with k > 2 exceeds it",
                                Text.counted(Math.round(overWithMany), "run") + " did",
                                overWithMany == 0)),
                new Plot(
                        "Election on " + DOUBLE_LOOP + " with 30% of links dead",
                        new Plot.Axis("starters, k", true),
                        Plot.Axis.linear("messages"),
                        List.of(
                                new Plot.Curve("most measured", most, most),
                                new Plot.Curve("printed bound", printed, printed),
                                new Plot.Curve("our bound", ours, ours))));
    }

    /** The checker finds the worst schedule on a ring of 16 with descending ids, from which position 1 is cut off. */
    private static Claim exceeded(int... starters) {
        Network<?> network = Network.of(Chordal.chordal(), Topology.ring(16))
                .withIds(Ids.DESCENDING)
                .withInitiators(Initiators.at(starters));
        var scenario = Scenario.of(network, Faults.deadLink(0, 1), Faults.deadLink(1, 2));
        long worst =
                Checker.of(scenario).countingMessages().run().mostMessages().orElseThrow();
        return new Claim(
                "it fails for k = " + starters.length + " on ring:16 with one processor cut off",
                worst + " against " + Table.decimal(printed(network), 0),
                worst > printed(network));
    }

    private static double printed(Network<?> network) {
        int starters =
                network.initiators().choose(network.topology(), network.seed()).cardinality();
        return printed(network.topology().size(), starters);
    }

    private static double printed(int size, int starters) {
        return 3 * size * Fit.log2(starters) + 4 * (size - 1);
    }
}
