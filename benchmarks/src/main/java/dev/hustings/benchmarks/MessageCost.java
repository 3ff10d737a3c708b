package dev.hustings.benchmarks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.LongStream;
import org.slf4j.LoggerFactory;

/**
 * The time that an election takes for a message, in a warm JVM of its own with a heap of 1 GB. Placing the dead links,
 * spawning and judging are timed; stopping the actors afterwards is not. Failed sends do not count as messages.
 */
final class MessageCost {
    private static final int ROUNDS = 3;
    private static final int REPEATS = 4;
    private static final String ACTORS = "actors";

    private MessageCost() {}

    /** Prints its cost on actors beside that of Chang-Roberts on as many processors. */
    static void besideChangRoberts(String algorithm, String topology, int dead)
            throws IOException, InterruptedException {
        String ring = "ring:" + Topology.parse(topology).size();
        var runs = Comparison.of(
                ROUNDS,
                round -> time(ACTORS, algorithm, topology, dead, round),
                round -> time(ACTORS, "chang-roberts", ring, 0, round));
        double ours = Comparison.median(runs.ours().stream().mapToDouble(MessageCost::nanos));
        double theirs = Comparison.median(runs.theirs().stream().mapToDouble(MessageCost::nanos));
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

    static double simulated(String algorithm, String topology, int dead) throws IOException, InterruptedException {
        return nanos(time("sim", algorithm, topology, dead, 0));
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

    /** One side's process. The first half of its repeats warm the JVM up. */
    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        var host = new Host();
        Scenario<?> scenario = Scenario.of(
                Registry.installed().find(args[1]),
                Topology.parse(args[2]),
                Faults.dead(Links.random(Integer.parseInt(args[3]))));
        double nanos = 0;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            Scenario<?> seeded = scenario.withSeed(1000L * Integer.parseInt(args[4]) + repeat);
            long start = System.nanoTime();
            double each = args[0].equals(ACTORS)
                    ? SurveyRoute.hosted(host, seeded, outcome -> nanosEach(start, outcome))
                    : nanosEach(start, Simulator.run(seeded));
            nanos += repeat < REPEATS / 2 ? 0 : each * 2 / REPEATS;
        }
        System.out.println("nanos=" + nanos);
        System.exit(0);
    }

    private static Fork time(String engine, String algorithm, String topology, int dead, int round)
            throws IOException, InterruptedException {
        return Fork.java("1g", MessageCost.class, engine, algorithm, topology, dead, round);
    }

    private static double nanos(Fork fork) {
        return fork.key("nanos");
    }

    private static double nanosEach(long start, Outcome<?> outcome) {
        return (double) (System.nanoTime() - start)
                / SurveyRoute.completed(outcome).traffic().messages();
    }
}
