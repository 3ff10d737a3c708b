package dev.hustings.benchmarks;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Runs of Hustings and of a peer, made in turn. */
record Comparison(List<Fork> ours, List<Fork> theirs) {
    /** One side's process. The round is also its seed. */
    interface Side {
        Fork run(int round) throws IOException, InterruptedException;
    }

    static Comparison of(int rounds, Side ours, Side theirs) throws IOException, InterruptedException {
        var comparison = new Comparison(new ArrayList<>(), new ArrayList<>());
        for (int round = 0; round < rounds; round++) {
            comparison.ours().add(ours.run(round));
            comparison.theirs().add(theirs.run(round));
        }
        return comparison;
    }

    /** Prints both medians of a cost, and how many times lower ours is. */
    void print(String what, String peer, String unit, ToDoubleFunction<Fork> cost) {
        double our = median(ours.stream().mapToDouble(cost));
        double their = median(theirs.stream().mapToDouble(cost));
        System.out.printf(
                Locale.ROOT,
                "%-52s Hustings %,10.1f %-5s %-12s %,10.1f %-5s %6.1fx%n",
                what,
                our,
                unit,
                peer,
                their,
                unit,
                their / our);
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
