package dev.hustings.benchmarks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.cli.Hustings;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.mesh.Meshes;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.util.Locale;
import java.util.stream.Stream;

/** M1's time for each message on actors beside Chang-Roberts's, and the messages that M1 and M2 send. */
final class MeshSuite {
    private static final int SIDE = 316;
    private static final int ROUNDS = 3;
    private static final int SEEDS = 10;
    private static final String HEAP = "1g";

    private MeshSuite() {}

    static void run() throws IOException, InterruptedException {
        compare(10);
        compare(SIDE - 1);
        for (int side = 16; side <= 256; side *= 2) {
            System.out.printf(
                    Locale.ROOT,
                    "mesh: messages a processor, side %3d: m1 %.1f (t = 1), %.1f (t = side - 1); m2 %.1f (t = 1)%n",
                    side,
                    messagesEach(Meshes.m1(), side, 1),
                    messagesEach(Meshes.m1(), side, side - 1),
                    messagesEach(Meshes.m2(), side, 1));
        }
    }

    /** Each run is the hustings command in a fresh JVM, timed from its first spawn. */
    private static void compare(int deadLinks) throws IOException, InterruptedException {
        Comparison.of(
                        ROUNDS,
                        round -> elect("m1", round, "--topology=mesh:" + SIDE, "--dead=random:" + deadLinks),
                        round -> elect("chang-roberts", round, "--topology=ring:" + SIDE * SIDE))
                .print(
                        "mesh: m1 on actors, side " + SIDE + ", " + deadLinks + " dead links",
                        "chang-roberts",
                        "ns/message",
                        fork -> 1e6 * fork.key("millis") / fork.key("messages"));
    }

    private static Fork elect(String algorithm, int seed, String... network) throws IOException, InterruptedException {
        var arguments = Stream.concat(Stream.of("run", algorithm, "--json", "--seed=" + seed), Stream.of(network));
        return Fork.java(HEAP, Hustings.class, arguments.toArray());
    }

    /** The mean in the simulator, over seeds that draw the ids, the dead links and the schedule. */
    private static double messagesEach(Algorithm<ElectionResult> algorithm, int side, int deadLinks) {
        var scenario = Scenario.of(algorithm, Topology.mesh(side), Faults.dead(Links.random(deadLinks)));
        long messages = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            Outcome<ElectionResult> outcome = Simulator.run(scenario.withSeed(seed));
            if (!outcome.isCompleted()) {
                throw new IllegalStateException(outcome.toString());
            }
            messages += outcome.traffic().messages();
        }
        return (double) messages / SEEDS / side / side;
    }
}
