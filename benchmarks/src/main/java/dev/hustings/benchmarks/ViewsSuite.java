package dev.hustings.benchmarks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.cli.Hustings;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import dev.hustings.views.GroupEvent;
import dev.hustings.views.GroupRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.slf4j.LoggerFactory;

/** The cost of a view change at three sizes, the memory of a long run, and the audit of a long history. */
final class ViewsSuite {
    private static final List<Integer> SIZES = List.of(3, 30, 300);
    private static final Duration EACH = Duration.ofMillis(700);
    private static final long MESSAGES = 10_000_000;

    private ViewsSuite() {}

    static void run() throws IOException, InterruptedException {
        for (String name : List.of("views-strong", "views-quasi")) {
            System.out.print(Fork.java("2g", ViewsSuite.class, "change", name).output());
            System.out.print(Fork.java("64m", ViewsSuite.class, "memory", name).output());
        }
        audit(MESSAGES / 100);
        audit(MESSAGES / 10);
    }

    public static void main(String[] args) throws InterruptedException {
        LoggerFactory.getILoggerFactory();
        Algorithm<?> algorithm = Registry.installed().find(args[1]);
        if (args[0].equals("memory")) {
            memory(algorithm);
            return;
        }
        // With no ticks, all that runs is the view change.
        Algorithm<?> quiet = algorithm.with("workload", "none").with("ticks", "off");
        flushInSimulator(quiet, SIZES.get(1));
        for (int size : SIZES) {
            double[] flush = flushInSimulator(quiet, size);
            System.out.printf(
                    Locale.ROOT,
                    "%s: a flush at n = %d: %,.0f messages, %.3f ms of CPU (%,.0f ns each), %.3f ms on actors%n",
                    args[1],
                    size,
                    flush[0],
                    flush[1] / 1e6,
                    flush[1] / flush[0],
                    flushOnActors(quiet, size) / 1e6);
        }
        for (int size : SIZES) {
            splitAndMerge(algorithm, size);
        }
    }

    /** The messages and the median nanoseconds of one flush. */
    private static double[] flushInSimulator(Algorithm<?> algorithm, int size) throws InterruptedException {
        var simulation = new Simulation<>(scenario(algorithm, size), Scheduler.Order.FIFO, Observer.NONE);
        Change flush = () -> {
            simulation.give(0, GroupRequest.FLUSH);
            simulation.settle();
        };
        simulation.settle();
        double nanos = medianNanos(flush);
        long before = simulation.traffic().messages();
        flush.make();
        return new double[] {(double) (simulation.traffic().messages() - before), nanos};
    }

    /** From the request until the last member has installed the view. */
    private static double flushOnActors(Algorithm<?> algorithm, int size) throws InterruptedException {
        var installed = new Semaphore(0);
        Observer counter = new Observer() {
            @Override
            public void output(int position, Object output) {
                installed.release(output instanceof GroupEvent.Installed ? 1 : 0);
            }
        };
        var group =
                ActorSystem.create(FaultSupervisor.open(scenario(algorithm, size), counter, outcome -> {}), "views");
        installed.acquire(size);
        double nanos = medianNanos(() -> {
            group.tell(new FaultSupervisor.Give(0, GroupRequest.FLUSH, group.ignoreRef()));
            installed.acquire(size);
        });
        group.terminate();
        return nanos;
    }

    /** A whole run in which the group splits in halves and merges, with its heartbeats. */
    private static void splitAndMerge(Algorithm<?> algorithm, int size) throws InterruptedException {
        var halves = Faults.partition(IntStream.range(0, size / 2).toArray()).lasting(Duration.ofMillis(750));
        var scenario = scenario(algorithm.with("messages", 0), size).plus(List.of(halves));
        Latency latency = Latency.of(Duration.ofMillis(1), 0.1, Duration.ZERO);
        Outcome<?> outcome = Simulator.run(scenario, latency);
        long messages = outcome.traffic().messages() + outcome.traffic().heartbeats();
        System.out.printf(
                Locale.ROOT,
                "%s: a split and a merge at n = %d: %s, %,d messages with heartbeats, %,.0f ns each%n",
                algorithm.name(),
                size,
                outcome.status(),
                messages,
                medianNanos(() -> Simulator.run(scenario, latency)) / messages);
    }

    /** Three members multicast in the simulator, and a fourth crashes early on. */
    private static void memory(Algorithm<?> algorithm) {
        SortedMap<Long, Long> kilobytes = new TreeMap<>();
        Observer meter = new Observer() {
            private long sent;

            @Override
            public void output(int position, Object output) {
                sent += output instanceof GroupEvent.Sent more ? more.count() : 0;
                if (sent >= (kilobytes.size() + 1) * MESSAGES / 10) {
                    System.gc();
                    kilobytes.put(
                            sent,
                            (Runtime.getRuntime().totalMemory()
                                            - Runtime.getRuntime().freeMemory())
                                    >> 10);
                }
            }
        };
        var busy =
                algorithm.with("messages", MESSAGES / 3 + 1).with("burst", 1000).with("pace", "1ms");
        var scenario = scenario(busy, 4).plus(List.of(Faults.crash(3).at(Duration.ofMillis(10))));
        Outcome<?> outcome = Simulator.run(scenario, Latency.LAN, meter);
        System.out.printf(
                Locale.ROOT,
                "%s: %,d messages with a member down: %s; live heap in KB after each million: %s%n",
                algorithm.name(),
                kilobytes.lastKey(),
                outcome.status(),
                kilobytes.values());
    }

    private static void audit(long messages) throws IOException, InterruptedException {
        Path file = Files.createTempFile("history", ".json");
        try {
            String run =
                    "run views-strong --topology complete:4 --engine sim --seed 1 --set burst=1000 --set messages=";
            Fork.java(
                    "2g",
                    Hustings.class,
                    Stream.concat(Stream.of((run + messages / 4).split(" ", -1)), Stream.of("--history", file))
                            .toArray());
            Fork audit = Fork.java("2g", Hustings.class, "audit", file, "--json");
            System.out.printf(
                    Locale.ROOT,
                    "audit: %,.0f events in %,d MB: %.1f s, %,.0f MB at the peak%n",
                    audit.key("events"),
                    Files.size(file) >> 20,
                    audit.seconds(),
                    audit.peakMegabytes());
        } finally {
            Files.delete(file);
        }
    }

    private interface Change {
        void make() throws InterruptedException;
    }

    /** Of the later half of the repeats, which leaves the earlier to warm up. */
    private static double medianNanos(Change change) throws InterruptedException {
        List<Long> times = new ArrayList<>();
        for (long end = System.nanoTime() + EACH.toNanos(); times.size() < 3 || System.nanoTime() < end; ) {
            long start = System.nanoTime();
            change.make();
            times.add(System.nanoTime() - start);
        }
        List<Long> warm =
                times.subList(times.size() / 2, times.size()).stream().sorted().toList();
        return (double) warm.get(warm.size() / 2);
    }

    private static Scenario<?> scenario(Algorithm<?> algorithm, int size) {
        return Scenario.of(
                Network.of(algorithm, Topology.complete(size)).withSeed(1).withHorizon(Horizon.NEVER));
    }
}
