package dev.hustings.benchmarks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * The time that an election takes for a message, in a warm JVM of its own with a heap of 1 GB. Placing the dead links,
 * spawning and judging are timed; stopping the actors afterwards is not. Failed sends do not count as messages.
 */
final class MessageCost {
    private static final int ROUNDS = 3;
    private static final int WARMING_RUNS = 6;
    private static final int TIMED_RUNS = 3;
    private static final String ACTORS = "actors";

    private MessageCost() {}

    /** Prints its cost on actors, with each number of dead links, beside Chang-Roberts's on as many processors. */
    static void besideChangRoberts(String algorithm, String topology, int... deadLinks)
            throws IOException, InterruptedException {
        String ring = "ring:" + Topology.parse(topology).size();
        var runs = Comparison.of(
                ROUNDS,
                round -> time(ACTORS, algorithm, topology, round, deadLinks),
                round -> time(ACTORS, "chang-roberts", ring, round, 0));
        double theirs = Comparison.median(runs.theirs().stream().mapToDouble(fork -> nanos(fork, 0)));
        for (int dead : deadLinks) {
            double ours = Comparison.median(runs.ours().stream().mapToDouble(fork -> nanos(fork, dead)));
            System.out.printf(
                    Locale.ROOT,
                    "%s: a message on actors, %s, %,d dead links: %,.0f ns; Chang-Roberts %,.0f ns; %.1f times as dear%n",
                    algorithm,
                    topology,
                    dead,
                    ours,
                    theirs,
                    ours / theirs);
        }
    }

    static double simulated(String algorithm, String topology, int dead) throws IOException, InterruptedException {
        return nanos(time("sim", algorithm, topology, 0, dead), dead);
    }

    /** The mean in the simulator, over seeds that draw the ids, the dead links and the schedule. */
    static double messagesEach(Algorithm<?> algorithm, Topology topology, int dead, int seeds) {
        var scenario = Scenario.of(algorithm, topology, Faults.dead(Links.random(dead)));
        return LongStream.range(0, seeds)
                        .map(seed -> SurveyRoute.completed(Simulator.run(scenario.withSeed(seed)))
                                .traffic()
                                .messages())
                        .average()
                        .orElseThrow()
                / topology.size();
    }

    /** One side's process. */
    public static void main(String[] args) {
        var host = new Host();
        List<String> deadLinks = Text.items(args[4]);
        var seed = new AtomicLong(1000L * Integer.parseInt(args[3]));
        ToDoubleFunction<String> run = dead -> {
            Scenario<?> scenario = Scenario.of(
                            Registry.installed().find(args[1]),
                            Topology.parse(args[2]),
                            Faults.dead(Links.random(Integer.parseInt(dead))))
                    .withSeed(seed.getAndIncrement());
            long start = System.nanoTime();
            return args[0].equals(ACTORS)
                    ? SurveyRoute.hosted(host, scenario, outcome -> nanosEach(start, outcome))
                    : nanosEach(start, Simulator.run(scenario));
        };
        for (int warming = 0; warming < WARMING_RUNS; warming++) {
            System.out.println("warming=" + run.applyAsDouble(deadLinks.get(warming % deadLinks.size())));
        }
        for (String dead : deadLinks) {
            double total = Collections.nCopies(TIMED_RUNS, dead).stream()
                    .mapToDouble(run)
                    .sum();
            System.out.println("nanos" + dead + "=" + total / TIMED_RUNS);
        }
        System.exit(0);
    }

    private static Fork time(String engine, String algorithm, String topology, int round, int... deadLinks)
            throws IOException, InterruptedException {
        String dead = IntStream.of(deadLinks).mapToObj(Integer::toString).collect(Collectors.joining(","));
        return Fork.java("1g", MessageCost.class, engine, algorithm, topology, round, dead);
    }

    private static double nanos(Fork fork, int dead) {
        return fork.key("nanos" + dead);
    }

    private static double nanosEach(long start, Outcome<?> outcome) {
        return (double) (System.nanoTime() - start)
                / SurveyRoute.completed(outcome).traffic().messages();
    }
}
