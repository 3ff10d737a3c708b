package dev.hustings.benchmarks;

import static dev.hustings.faults.Faults.deadLink;
import static dev.hustings.faults.Faults.hold;
import static dev.hustings.ring.Rings.changRoberts;
import static dev.hustings.ring.Rings.r1;
import static dev.hustings.topology.Topology.ring;

import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.testkit.FaultyLink;
import dev.hustings.testkit.FaultyNetwork;
import dev.hustings.testkit.HustingsTestKit;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.slf4j.LoggerFactory;

/**
 * The manual's small tests, in each way that the test kit runs them, beside a test of a plain Pekko ring in Pekko's own
 * kit.
 */
final class TestKitSuite {
    private static final int ROUNDS = 3;
    private static final String PLAIN = "plain Pekko";
    private static final String ITS_MATCH = "actors, Chang-Roberts";

    /** Tests are timed twice: as a suite of tests would find the JVM, and once it has compiled all that it will. */
    private static final int EARLY = 100;

    private static final int LATE = 1_000;

    private TestKitSuite() {}

    static void run() throws IOException, InterruptedException {
        Comparison runs = Comparison.of(
                ROUNDS,
                round -> Fork.java("1g", TestKitSuite.class),
                round -> Fork.java("1g", TestKitSuite.class, PLAIN));
        runs.print("testkit: " + ITS_MATCH, PLAIN, "us", fork -> fork.figure("(?:Roberts|Pekko): \\S+ (\\S+)"));
        for (String line : runs.ours().get(0).output().lines().toList()) {
            String name = line.substring(0, line.indexOf(':'));
            System.out.printf(
                    Locale.ROOT,
                    "%-52s Hustings %,10.1f us; %,.0f us in the first %d%n",
                    "testkit: " + name,
                    median(runs.ours(), name + ": \\S+ (\\S+)"),
                    median(runs.ours(), name + ": (\\S+)"),
                    EARLY);
        }
    }

    /** One side's process. For each test it prints the median of its first runs, and then that of its later ones. */
    public static void main(String[] args) {
        LoggerFactory.getILoggerFactory();
        ActorTestKit pekko = ActorTestKit.create();
        Map<String, Runnable> tests = args.length == 0 ? tests(pekko) : Map.of(PLAIN, () -> plainRing(pekko));
        tests.forEach((name, test) -> System.out.println(name + ": " + micros(test, EARLY) + " " + micros(test, LATE)));
        System.exit(0);
    }

    private static Map<String, Runnable> tests(ActorTestKit pekko) {
        var simulated = HustingsTestKit.simulated();
        var actors = HustingsTestKit.onActors();
        var unrecorded = HustingsTestKit.onActors().withoutSteps();
        var guest = HustingsTestKit.onActors(pekko);
        Map<String, Runnable> tests = new LinkedHashMap<>();
        tests.put("simulated, a dead link", () -> elect(simulated));
        tests.put("simulated, steered", () -> steer(simulated));
        tests.put("simulated, a fresh seed", () -> electOnFreshSeed(simulated));
        tests.put("actors, a dead link", () -> elect(actors));
        tests.put("actors, steered", () -> steer(actors));
        tests.put("actors, a fresh seed", () -> electOnFreshSeed(actors));
        tests.put("actors, without steps", () -> elect(unrecorded));
        tests.put("actors, in the user's ActorTestKit", () -> elect(guest));
        tests.put(ITS_MATCH, () -> actors.start(changRoberts(), ring(8)).expectLeader(8));
        tests.put("a faulty link", () -> healLink(pekko));
        tests.put("a faulty network", () -> healPartition(pekko));
        return tests;
    }

    private static void elect(HustingsTestKit kit) {
        kit.start(r1(6, 10), ring(8), deadLink(3, 4))
                .expectOneLeader()
                .knownToAll()
                .withinMessageBound();
    }

    private static void electOnFreshSeed(HustingsTestKit kit) {
        kit.start(Scenario.of(r1(6, 10), ring(8), deadLink(3, 4))).expectOneLeader();
    }

    private static void steer(HustingsTestKit kit) {
        var run = kit.start(changRoberts(), ring(8), hold(Links.between(0, 1))).settle();
        run.cut(4, 5).release(0, 1).settle().healAll().expectStalled();
    }

    private static void healLink(ActorTestKit pekko) {
        TestProbe<String> probe = pekko.createTestProbe();
        FaultyLink<String> link = FaultyLink.to(pekko, probe.ref()).cut();
        loseOneAndDeliverOne(link, link::heal, probe);
    }

    private static void healPartition(ActorTestKit pekko) {
        TestProbe<String> probe = pekko.createTestProbe();
        var network = new FaultyNetwork(pekko);
        FaultyLink<String> link = network.link("a", "b", probe.ref());
        network.partition("b");
        loseOneAndDeliverOne(link, network::heal, probe);
    }

    private static void loseOneAndDeliverOne(FaultyLink<String> link, Runnable heal, TestProbe<String> probe) {
        link.ref().tell("lost");
        link.awaitSent(1);
        heal.run();
        link.ref().tell("delivered");
        probe.expectMessage("delivered");
    }

    private static void plainRing(ActorTestKit pekko) {
        TestProbe<Long> probe = pekko.createTestProbe();
        pekko.spawn(PlainPekkoRing.create(LongStream.of(3, 7, 1, 8, 4, 6, 2, 5).toArray(), probe.ref()::tell));
        probe.expectMessage(8L);
    }

    private static double micros(Runnable test, int times) {
        double[] micros = new double[times];
        for (int time = 0; time < times; time++) {
            long start = System.nanoTime();
            test.run();
            micros[time] = (System.nanoTime() - start) / 1e3;
        }
        return Comparison.median(Arrays.stream(micros));
    }

    private static double median(List<Fork> runs, String pattern) {
        return Comparison.median(runs.stream().mapToDouble(run -> run.figure(pattern)));
    }
}
