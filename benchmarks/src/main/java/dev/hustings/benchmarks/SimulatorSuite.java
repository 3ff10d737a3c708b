package dev.hustings.benchmarks;

import dev.hustings.cli.Hustings;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Ids;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.function.LongSupplier;

/** Chang-Roberts in the simulator, beside JBotSim. */
final class SimulatorSuite {
    private static final int SIZE = 1000;
    private static final long NANOS_PER_PROCESS = Duration.ofSeconds(6).toNanos();
    private static final String JBOTSIM = "jbotsim";

    private SimulatorSuite() {}

    static void run() throws IOException, InterruptedException {
        for (String scheduler : List.of("fifo", "random")) {
            Comparison.of(
                            3,
                            round -> Fork.java("4g", SimulatorSuite.class, scheduler, round),
                            round -> Fork.java("4g", SimulatorSuite.class, JBOTSIM, round))
                    .print("simulator: a message, n = 1,000, " + scheduler, "JBotSim", "ns", fork -> fork.key("nanos"));
        }
        Fork large = Fork.java(
                "4g",
                Hustings.class,
                "run",
                "chang-roberts",
                "--topology",
                "ring:10000000",
                "--engine",
                "sim",
                "--json");
        System.out.printf(
                Locale.ROOT,
                "simulator: n = 10,000,000 in a 4 GB heap: %,.0f messages in %.1f s%n",
                large.key("messages"),
                large.seconds());
    }

    /** One side's process. It elects on fresh rings for a while to warm up, and then for as long again. */
    public static void main(String[] args) {
        long seed = 1_000_000L * Integer.parseInt(args[1]);
        for (String key : List.of("warming", "nanos")) {
            long messages = 0;
            long nanos = 0;
            for (long end = System.nanoTime() + NANOS_PER_PROCESS / 2; System.nanoTime() < end; seed++) {
                var scenario =
                        Scenario.of(Rings.changRoberts(), Topology.ring(SIZE)).withSeed(seed);
                // Building its ring is left out of JBotSim's time, but not out of ours.
                LongSupplier election = args[0].equals(JBOTSIM)
                        ? new JBotSimRing(Ids.RANDOM.assign(Topology.ring(SIZE), seed))::elect
                        : () -> Simulator.run(scenario, Scheduler.parse(args[0]))
                                .traffic()
                                .messages();
                long start = System.nanoTime();
                messages += election.getAsLong();
                nanos += System.nanoTime() - start;
            }
            System.out.println(key + "=" + (double) nanos / messages);
        }
    }
}
