package dev.hustings.benchmarks;

import dev.hustings.actors.Run;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.cli.Hustings;
import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.graph.Graphs;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.mesh.Meshes;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.random.Dice;
import dev.hustings.ring.Rings;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.apache.pekko.actor.typed.Behavior;

/** Spawning a network and electing on it, beside the same on plain Pekko Typed. */
final class ActorsSuite {
    private static final int ROUNDS = 3;

    /** An election, and the kind of network that it runs on. */
    private enum Job {
        RING(Rings.changRoberts()),
        MESH(Meshes.m1(3)),
        GRAPH(Graphs.ghs());

        @SuppressWarnings("ImmutableEnumChecker") // It is immutable.
        final Algorithm<ElectionResult> algorithm;

        Job(Algorithm<ElectionResult> algorithm) {
            this.algorithm = algorithm;
        }

        Topology topology(int size, long seed) {
            return switch (this) {
                case RING -> Topology.ring(size);
                case MESH -> Topology.mesh((int) Math.sqrt(size));
                case GRAPH -> shuffledGraph(size, seed);
            };
        }
    }

    private ActorsSuite() {}

    static void run() throws IOException, InterruptedException {
        compare(Job.RING, 1_000, 600);
        compare(Job.RING, 100_000, 16);
        compare(Job.RING, 1_000_000, 2);
        compare(Job.MESH, 316 * 316, 8);
        compare(Job.GRAPH, 100_000, 4);
        Comparison.of(
                        1,
                        round -> Fork.java("4g", ActorsSuite.class, "heap-hustings", 100_000),
                        round -> Fork.java("4g", ActorsSuite.class, "heap-plain", 100_000))
                .print("actors: heap a processor, n = 100,000", "plain Pekko", "bytes", fork -> fork.key("bytes"));
        Fork million = Fork.java("2g", Hustings.class, "run", "chang-roberts", "--topology", "ring:1000000", "--json");
        System.out.printf(Locale.ROOT, "actors: n = 1,000,000 in a 2 GB heap, cold: %,.0f ms%n", million.key("millis"));
    }

    private static void compare(Job job, int size, int repeats) throws IOException, InterruptedException {
        Comparison.of(
                        ROUNDS,
                        round -> Fork.java("4g", ActorsSuite.class, "hustings", size, repeats, job, round),
                        round -> Fork.java("4g", ActorsSuite.class, "plain", size, repeats, job, round))
                .print(
                        "actors: " + job.algorithm.name() + ", " + Names.of(job) + " of " + Text.grouped(size),
                        "plain Pekko",
                        "ms",
                        fork -> fork.key("millis"));
    }

    /** One side's process. The first half of its repeats warm the JVM up. */
    public static void main(String[] args) {
        var host = new Host();
        int size = Integer.parseInt(args[1]);
        boolean plain = args[0].endsWith("plain");
        if (args[0].startsWith("heap")) {
            System.out.println("bytes=" + heapEach(host, size, plain));
        } else {
            int repeats = Integer.parseInt(args[2]);
            Job job = Job.valueOf(args[3]);
            long seed = 1000L * Integer.parseInt(args[4]);
            Topology topology = job.topology(size, seed);
            double[] millis = new double[repeats];
            for (int repeat = 0; repeat < repeats; repeat++) {
                var network = Network.of(job.algorithm, topology).withSeed(seed + repeat);
                millis[repeat] = elect(host, network, plain);
            }
            // The mean, because a median would leave out the repeats that pay for the collector.
            System.out.println("millis="
                    + DoubleStream.of(millis).skip(repeats / 2).average().orElseThrow());
        }
        System.exit(0);
    }

    /** Two rings through all processors, each in a random order, so that a neighbour is seldom spawned nearby. */
    private static Topology shuffledGraph(int size, long seed) {
        var dice = new Dice(seed, "graph");
        long[] order = LongStream.range(0, size).toArray();
        GraphBuilder graph = Topology.graph("a shuffled graph");
        LongStream.of(order).forEach(node -> graph.node(Long.toString(node)));
        for (int ring = 0; ring < 2; ring++) {
            dice.shuffle(order);
            for (int i = 0; i < size; i++) {
                graph.link(Long.toString(order[i]), Long.toString(order[(i + 1) % size]));
            }
        }
        return graph.build();
    }

    /** Stopping the actors afterwards is not timed, on either side. */
    private static double elect(Host host, Network<ElectionResult> network, boolean plain) {
        var leader = new CompletableFuture<Long>();
        long start = System.nanoTime();
        Host.Guest guest = host.spawn(plain ? onPlainPekko(network, leader::complete) : onHustings(network, leader));
        if (leader.join() < 1 || leader.join() > network.topology().size()) {
            throw new IllegalStateException("the leader, " + leader.join() + ", is nobody's id");
        }
        double millis = (System.nanoTime() - start) / 1e6;
        guest.stop();
        return millis;
    }

    private static Behavior<?> onPlainPekko(Network<ElectionResult> network, Consumer<Long> onElected) {
        return network.topology() instanceof Ring
                ? PlainPekkoRing.create(network.ids().assign(network.topology(), network.seed()), onElected)
                : PlainPekkoNetwork.create(new Setup<>(network, List.of()), onElected);
    }

    private static Behavior<?> onHustings(Network<ElectionResult> network, CompletableFuture<Long> leader) {
        return Host.replyingTo(replyTo -> Run.create(network, replyTo), (Outcome<ElectionResult> outcome) -> {
            if (outcome.status() == Status.COMPLETED) {
                leader.complete(outcome.result().leader());
            } else {
                leader.completeExceptionally(new IllegalStateException(outcome.toString()));
            }
        });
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
