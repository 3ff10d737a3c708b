package dev.hustings.benchmarks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.slf4j.LoggerFactory;

/** The time that {@code chordal} takes for a message, beside Chang-Roberts's, and how it grows with the network. */
final class ChordalSuite {
    private static final int ROUNDS = 3;

    private ChordalSuite() {}

    static void run() throws IOException, InterruptedException {
        besideChangRoberts();
        atTenTimesTheSize();
    }

    static void besideChangRoberts() throws IOException, InterruptedException {
        for (int dead : new int[] {1_000, 60_000}) {
            Comparison.of(
                            ROUNDS,
                            round -> time("1g", "actors", "chordal", "chordal:100000:316", dead, 6, round),
                            round -> time("1g", "actors", "chang-roberts", "ring:100000", 0, 6, round))
                    .print(
                            "chordal: a message, n = 100,000, " + Text.grouped(dead) + " dead",
                            "Chang-Roberts",
                            "ns",
                            fork -> fork.key("nanos"));
        }
    }

    static void atTenTimesTheSize() throws IOException, InterruptedException {
        for (String engine : List.of("actors", "sim")) {
            grow(engine, "chordal:100000:316", 60_000, "chordal:1000000:1000", 600_000);
            grow(engine, "complete:10000", 10_000, "complete:100000", 100_000);
        }
    }

    private static void grow(String engine, String small, int fewer, String large, int more)
            throws IOException, InterruptedException {
        System.out.printf(
                Locale.ROOT,
                "chordal: a message, %s: %,.0f ns on %s, %,.0f ns on %s%n",
                engine,
                time("4g", engine, "chordal", small, fewer, 6, 0).key("nanos"),
                small,
                time("4g", engine, "chordal", large, more, 2, 0).key("nanos"),
                large);
    }

    private static Fork time(
            String heap, String engine, String algorithm, String topology, int dead, int repeats, int round)
            throws IOException, InterruptedException {
        return Fork.java(heap, ChordalSuite.class, engine, algorithm, topology, dead, repeats, round);
    }

    /** One side's process. The first half of its repeats warm the JVM up. */
    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        var host = new Host();
        Algorithm<?> algorithm = Registry.installed().find(args[1]);
        Topology topology = Topology.parse(args[2]);
        Fault dead = Faults.dead(Links.random(Integer.parseInt(args[3])));
        double[] nanos = new double[Integer.parseInt(args[4])];
        for (int repeat = 0; repeat < nanos.length; repeat++) {
            var scenario = Scenario.of(algorithm, topology, dead).withSeed(1000L * Integer.parseInt(args[5]) + repeat);
            nanos[repeat] = args[0].equals("sim") ? simulated(scenario) : onActors(host, scenario);
        }
        System.out.println("nanos="
                + DoubleStream.of(nanos).skip(nanos.length / 2).average().orElseThrow());
        System.exit(0);
    }

    private static double simulated(Scenario<?> scenario) {
        long start = System.nanoTime();
        return nanosEach(start, Simulator.run(scenario));
    }

    /** Placing the dead links, spawning and judging are timed; stopping the actors afterwards is not. */
    private static <R extends Result> double onActors(Host host, Scenario<R> scenario) {
        var outcome = new CompletableFuture<Outcome<R>>();
        long start = System.nanoTime();
        Host.Guest guest = host.spawn(
                Host.<Outcome<R>>replyingTo(replyTo -> FaultSupervisor.create(scenario, replyTo), outcome::complete));
        double nanos = nanosEach(start, outcome.join());
        guest.stop();
        return nanos;
    }

    /** Failed sends take time, but do not count as messages. */
    private static double nanosEach(long start, Outcome<?> outcome) {
        if (!outcome.isCompleted()) {
            throw new IllegalStateException(outcome.toString());
        }
        return (double) (System.nanoTime() - start) / outcome.traffic().messages();
    }
}
