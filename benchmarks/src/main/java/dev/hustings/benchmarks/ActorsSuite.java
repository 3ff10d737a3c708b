package dev.hustings.benchmarks;

import dev.hustings.actors.Run;
import dev.hustings.cli.Hustings;
import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.ring.Rings;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import org.slf4j.LoggerFactory;

/** Spawning a ring and electing on it with Chang-Roberts, beside the same on plain Pekko Typed. */
final class ActorsSuite {
    private static final int ROUNDS = 3;

    private ActorsSuite() {}

    static void run() throws IOException, InterruptedException {
        compare(1_000, 600, "4g");
        compare(100_000, 16, "4g");
        compare(1_000_000, 2, "4g");
        Comparison.of(
                        1,
                        round -> Fork.java("4g", ActorsSuite.class, "heap-hustings", 100_000),
                        round -> Fork.java("4g", ActorsSuite.class, "heap-plain", 100_000))
                .print("actors: heap a processor, n = 100,000", "plain Pekko", "bytes", fork -> fork.key("bytes"));
        Fork million = Fork.java("2g", Hustings.class, "run", "chang-roberts", "--topology", "ring:1000000", "--json");
        System.out.printf(Locale.ROOT, "actors: n = 1,000,000 in a 2 GB heap, cold: %,.0f ms%n", million.key("millis"));
    }

    private static void compare(int size, int repeats, String heap) throws IOException, InterruptedException {
        Comparison.of(
                        ROUNDS,
                        round -> Fork.java(heap, ActorsSuite.class, "hustings", size, repeats, round),
                        round -> Fork.java(heap, ActorsSuite.class, "plain", size, repeats, round))
                .print(
                        "actors: spawn and elect, n = " + Text.grouped(size),
                        "plain Pekko",
                        "ms",
                        fork -> fork.key("millis"));
    }

    /** One side's process. The first half of its repeats warm the JVM up. */
    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        var host = new Host();
        int size = Integer.parseInt(args[1]);
        boolean plain = args[0].endsWith("plain");
        if (args[0].startsWith("heap")) {
            System.out.println("bytes=" + heapEach(host, size, plain));
        } else {
            int repeats = Integer.parseInt(args[2]);
            double[] millis = new double[repeats];
            for (int repeat = 0; repeat < repeats; repeat++) {
                var network = Network.of(Rings.changRoberts(), Topology.ring(size))
                        .withSeed(1000L * Integer.parseInt(args[3]) + repeat);
                millis[repeat] = elect(host, network, plain);
            }
            // The mean, because a median would leave out the repeats that pay for the collector.
            System.out.println("millis="
                    + DoubleStream.of(millis).skip(repeats / 2).average().orElseThrow());
        }
        System.exit(0);
    }

    /** Stopping the actors afterwards is not timed, on either side. */
    private static double elect(Host host, Network<ElectionResult> network, boolean plain) {
        var leader = new CompletableFuture<Long>();
        long start = System.nanoTime();
        Host.Guest guest = host.spawn(
                plain
                        ? PlainPekkoRing.create(
                                network.ids().assign(network.topology(), network.seed()), leader::complete)
                        : Host.replyingTo(
                                replyTo -> Run.create(network, replyTo),
                                (Outcome<ElectionResult> outcome) ->
                                        leader.complete(outcome.result().leader())));
        if (leader.join() != network.topology().size()) {
            throw new IllegalStateException("the wrong leader, " + leader.join());
        }
        double millis = (System.nanoTime() - start) / 1e6;
        guest.stop();
        return millis;
    }

    /** The heap that a network holds once it has elected and before it stops. */
    private static double heapEach(Host host, int size, boolean plain) {
        var network = Network.of(Rings.changRoberts(), Topology.ring(size));
        elect(host, network.withTopology(Topology.ring(10)), plain);
        long before = liveHeap();
        var elected = new CompletableFuture<Object>();
        Observer everyoneKnows = new Observer() {
            private int informed;

            @Override
            public void output(int position, Object output) {
                if (++informed == size) {
                    elected.complete(output);
                }
            }
        };
        host.spawn(
                plain
                        ? PlainPekkoRing.create(network.ids().assign(network.topology(), 1), elected::complete)
                        : FaultSupervisor.open(Scenario.of(network), everyoneKnows, outcome -> {}));
        elected.join();
        return (double) (liveHeap() - before) / size;
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }
}
