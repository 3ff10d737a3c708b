package dev.hustings.benchmarks;

import static dev.hustings.topology.Topology.complete;

import dev.hustings.actors.Run;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.consensus.Consensus;
import dev.hustings.decision.Decisions;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.network.Network;
import dev.hustings.order.Finish;
import dev.hustings.order.Notice;
import dev.hustings.order.OrderResult;
import dev.hustings.order.Snapshot;
import dev.hustings.order.TotalOrder;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import dev.hustings.supervisor.FaultSupervisor;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.slf4j.LoggerFactory;

/** Consensus and total order on actors in one JVM. Each figure comes from a process of its own. */
final class AgreementSuite {
    private static final int TEN_MILLION_AMONG_THREE = 3_333_334;
    private static final int PAYLOAD_BYTES = 100;

    private AgreementSuite() {}

    static void run() throws IOException, InterruptedException {
        show("1g", "consensus");
        show("1g", "workload");
        show("1g", "application", 100);
        show("1g", "application", 1);
        show("128m", "memory", "up");
        show("128m", "memory", "down");
        show("1g", "hits");
    }

    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        switch (args[0]) {
            case "consensus" -> consensus();
            case "workload" -> throughput("seeded workload", AgreementSuite::workload);
            case "application" ->
                throughput(args[1] + " payloads an input", () -> application(Integer.parseInt(args[1])));
            case "memory" -> memory(args[1].equals("down"));
            default -> hits();
        }
        System.exit(0);
    }

    private static void show(String heap, Object... arguments) throws IOException, InterruptedException {
        System.out.print(Fork.java(heap, AgreementSuite.class, arguments).output());
    }

    /** From the first spawn to rest; only gossip, which now and then misses someone, needs its tick. One pass warms up. */
    private static void consensus() {
        var host = new Host();
        for (boolean counts : List.of(false, true)) {
            for (String mutation : List.of("early", "centralized", "ring", "gossip")) {
                for (int size : List.of(3, 30, 300)) {
                    Algorithm<Decisions> algorithm = Consensus.consensus()
                            .with("mutation", mutation)
                            .with("tick", mutation.equals("gossip") ? "100ms" : "10s");
                    List<Outcome<Decisions>> runs = Stream.generate(
                                    () -> decide(host, Network.of(algorithm, complete(size))))
                            .limit(size < 300 ? 100 : 15)
                            .toList();
                    double micros = Comparison.median(
                            runs.stream().mapToDouble(run -> run.elapsed().toNanos() / 1e3));
                    double messages = Comparison.median(
                            runs.stream().mapToDouble(run -> run.traffic().messages()));
                    if (counts) {
                        print(
                                "consensus, %-11s n = %3d: %,9.0f us, %,7.0f messages, %5.2f us a message",
                                mutation, size, micros, messages, micros / messages);
                    }
                }
            }
        }
    }

    private static Outcome<Decisions> decide(Host host, Network<Decisions> network) {
        var outcome = new CompletableFuture<Outcome<Decisions>>();
        Host.Guest guest = host.spawn(
                Host.<Outcome<Decisions>>replyingTo(replyTo -> Run.create(network, replyTo), outcome::complete));
        Outcome<Decisions> ended = completed(outcome.join());
        guest.stop();
        return ended;
    }

    private static void throughput(String source, Supplier<Outcome<OrderResult>> run) {
        double rate = Comparison.median(Stream.generate(run)
                .limit(4)
                .map(AgreementSuite::completed)
                .skip(1)
                .mapToDouble(outcome ->
                        1e9 * outcome.result().delivered() / outcome.elapsed().toNanos()));
        print("total order, %s: %,.0f payloads a second at each of 3 members", source, rate);
    }

    private static Outcome<OrderResult> workload() {
        return FaultSupervisor.run(Scenario.of(flatOut(TEN_MILLION_AMONG_THREE), complete(3)));
    }

    /** Each member's application spends its credit as soon as it gets it, on a million fresh payloads. */
    private static Outcome<OrderResult> application(int perInput) {
        var group = new CompletableFuture<ActorSystem<FaultSupervisor.Command>>();
        var outcome = new CompletableFuture<Outcome<OrderResult>>();
        long[] credit = new long[3];
        int[] left = {1_000_000, 1_000_000, 1_000_000};
        long cost = (long) perInput * Payload.weightOf(PAYLOAD_BYTES);
        var application = new Observer() {
            @Override
            public void output(int member, Object notice) {
                Consumer<Input> give = input -> group.join()
                        .tell(new FaultSupervisor.Give(
                                member, input, group.join().ignoreRef()));
                if (notice instanceof Notice.SnapshotWanted wanted) {
                    give.accept(new Snapshot(wanted.checkpoint(), Payload.of(0)));
                } else if (notice instanceof Notice.Room room) {
                    for (credit[member] += room.weight();
                            credit[member] >= cost && left[member] > 0;
                            credit[member] -= cost) {
                        var payloads = new Payload[perInput];
                        Arrays.setAll(payloads, index -> new Payload(new byte[PAYLOAD_BYTES]));
                        give.accept(Multicast.of(payloads));
                        left[member] -= perInput;
                    }
                    if (left[member] == 0) {
                        give.accept(new Finish());
                    }
                }
            }
        };
        var scenario = Scenario.of(TotalOrder.forApplications(), complete(3));
        group.complete(ActorSystem.create(FaultSupervisor.open(scenario, application, outcome::complete), "group"));
        group.join().tell(new FaultSupervisor.Finish());
        return outcome.join();
    }

    /** The live heap after each million of ten million payloads. */
    private static void memory(boolean oneIsDown) {
        var megabytes = new LongSummaryStatistics();
        var gauge = new Observer() {
            @Override
            public void output(int member, Object notice) {
                if (notice instanceof Notice.Delivered delivered
                        && delivered.position() >= 999_000 * (megabytes.getCount() + 1)) {
                    System.gc();
                    megabytes.accept((Runtime.getRuntime().totalMemory()
                                    - Runtime.getRuntime().freeMemory())
                            >> 20);
                }
            }
        };
        completed(FaultSupervisor.run(
                oneIsDown
                        ? Scenario.of(flatOut(5_000_000), complete(3), Faults.crash(2))
                        : Scenario.of(flatOut(TEN_MILLION_AMONG_THREE), complete(3)),
                gauge));
        print(
                "total order, %s: live heap from %d to %d MB at each of %d millions",
                oneIsDown ? "one member down" : "all up", megabytes.getMin(), megabytes.getMax(), megabytes.getCount());
    }

    /** These runs spend 40 s waiting for their delays, so they go side by side. */
    private static void hits() {
        CompletableFuture<Double> off = CompletableFuture.supplyAsync(() -> hitPercent("off"));
        double on = hitPercent("on");
        print("total order, two clusters: %.1f%% hits without compensation, %.1f%% with", off.join(), on);
    }

    /** Two clusters of five, 20 and 40 ms apart with a deviation of 3%; 1,500 payloads after 2,000 of warm-up. */
    private static double hitPercent(String compensation) {
        Algorithm<OrderResult> algorithm = TotalOrder.totalOrder()
                .with("messages", 400)
                .with("warm-up", 2000)
                .with("measured", 1500)
                .with("compensation", compensation);
        Links between = Links.across(List.of(Set.of(0, 1, 2, 3, 4)));
        var scenario = Scenario.of(algorithm, complete(10), flight(Links.all(), 20), flight(between, 40));
        return 100 * completed(FaultSupervisor.run(scenario)).result().hitRate();
    }

    private static Fault flight(Links links, int millis) {
        long spread = Math.round(millis * 1e6 * 0.03 * Math.sqrt(3));
        return Faults.delay(links, Duration.ofMillis(millis).minusNanos(spread))
                .withJitter(Duration.ofNanos(2 * spread));
    }

    private static Algorithm<OrderResult> flatOut(int each) {
        return TotalOrder.totalOrder()
                .with("rate", "max")
                .with("messages", each)
                .with("size", PAYLOAD_BYTES);
    }

    private static <R extends Result> Outcome<R> completed(Outcome<R> outcome) {
        if (!outcome.isCompleted()) {
            throw new IllegalStateException(outcome.toString());
        }
        return outcome;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static void print(String format, Object... figures) {
        System.out.println(String.format(Locale.ROOT, format, figures));
    }
}
