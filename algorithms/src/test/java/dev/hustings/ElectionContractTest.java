package dev.hustings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.Elected;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.injection.Plan;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.replay.TraceReader;
import dev.hustings.replay.TraceWriter;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.testkit.TestRun;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What every registered election owes, on every engine. */
class ElectionContractTest {
    private static final int MOST_LINKS_TRIED_DEAD = 18;
    private static final ActorTestKit PEKKO = ActorTestKit.create();

    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors(PEKKO).withoutSteps();

    @RegisterExtension
    static final HustingsTestKit SIMULATOR = HustingsTestKit.simulated();

    @AfterAll
    static void shutDown() {
        PEKKO.shutdownTestKit();
    }

    static Stream<Algorithm<?>> elections() {
        return Registry.installed().all().stream().filter(algorithm -> {
            var setup = new Setup<>(
                    Network.of(algorithm, algorithm.assumptions().shape().example()), List.of());
            return setup.newJudge().result() instanceof Elected
                    && !algorithm.problem().isEndless();
        });
    }

    /** Even the smallest mesh is large for the checker, so the meshes' own tests choose what to cover. */
    static Stream<Algorithm<?>> electionsOffTheMesh() {
        return elections().filter(algorithm -> algorithm.assumptions().shape() != Shape.MESH);
    }

    @ParameterizedTest
    @MethodSource("elections")
    void electsOneLeaderKnownToAllWithinItsBoundOnRealActors(Algorithm<?> algorithm) {
        scenarios(algorithm).forEach(scenario -> expectContract(ACTORS, scenario));
    }

    @ParameterizedTest
    @MethodSource("elections")
    void electsOneLeaderKnownToAllWithinItsBoundInTheSimulator(Algorithm<?> algorithm) {
        scenarios(algorithm).forEach(scenario -> expectContract(SIMULATOR, scenario));
    }

    @ParameterizedTest
    @MethodSource("electionsOffTheMesh")
    void holdsOnEveryScheduleOfItsSmallestNetworks(Algorithm<?> algorithm) {
        Shape shape = algorithm.assumptions().shape();

        int largest = shape == Shape.UNIDIRECTIONAL_RING ? 5 : shape == Shape.RING ? 4 : 3;
        for (Topology topology :
                topologies(shape).filter(it -> it.size() <= largest).toList()) {
            var scenario = Scenario.of(algorithm, topology).withSeed(1);
            int dead = Setup.acceptsDeadLinks(scenario.network(), 1) ? 1 : 0;

            Verdict<?> verdict = Checker.of(scenario)
                    .overAllIds()
                    .overDeadLinks(dead)
                    .countingMessages()
                    .run();

            assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
        }
    }

    @ParameterizedTest
    @MethodSource("elections")
    void survivesTheFuzzer(Algorithm<?> algorithm) {
        FuzzReport<?> report = Fuzzer.of(
                        Scenario.of(algorithm, algorithm.assumptions().shape().example())
                                .withSeed(1))
                .run(300);

        assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
        assertThat(report.runs()).isEqualTo(300);
    }

    @ParameterizedTest
    @MethodSource("elections")
    void aRunOnActorsReplaysToTheSameOutcome(Algorithm<?> algorithm, @TempDir Path folder) {
        Path file = folder.resolve("run.jsonl");
        Scenario<?> scenario = RandomFaults.addTo(
                Scenario.of(algorithm, algorithm.assumptions().shape().example())
                        .withSeed(2));
        var ended = new CompletableFuture<Outcome<?>>();
        try (var writer = new TraceWriter(file)) {
            PEKKO.spawn(FaultSupervisor.open(scenario, writer, ended::complete)).tell(new FaultSupervisor.Finish());
            ended.join();
        }

        Outcome<?> replayed = TraceReader.replay(file, Registry.installed());

        assertThat(replayed.status()).isEqualTo(Status.COMPLETED);
        assertThat(replayed.result()).isEqualTo(ended.join().result());
        assertThat(replayed.traffic()).isEqualTo(ended.join().traffic());
    }

    private static void expectContract(HustingsTestKit kit, Scenario<?> scenario) {
        TestRun<?> run = kit.start(scenario);
        run.expectCompleted().withinMessageBound().withNothingInFlight();
        if (Plan.of(scenario).setup().lineup().components().count() == 1) {
            run.expectOneLeader().knownToAll();
        }
    }

    /** Each topology, with full and partial starts, healthy and with each link dead in turn if that is tolerated. */
    private static List<Scenario<?>> scenarios(Algorithm<?> algorithm) {
        List<Scenario<?>> scenarios = new ArrayList<>();
        topologies(algorithm.assumptions().shape()).forEach(topology -> {
            int size = topology.size();
            for (Initiators initiators :
                    List.of(Initiators.ALL, Initiators.at(size - 1), Initiators.random((size + 1) / 2))) {
                Network<?> network = Network.of(algorithm, topology).withInitiators(initiators);
                scenarios.add(Scenario.of(network.withSeed(scenarios.size())));
                long links = Setup.acceptsDeadLinks(network, 1) ? topology.linkCount() : 0;
                for (long link = 0; link < Math.min(links, MOST_LINKS_TRIED_DEAD); link++) {
                    Fault dead = Faults.dead(Links.of(List.of(topology.link(link)), topology));
                    scenarios.add(Scenario.of(network.withSeed(scenarios.size()), dead));
                }
            }
        });
        return scenarios;
    }

    private static Stream<Topology> topologies(Shape shape) {
        return Stream.of(
                        "ring:1",
                        "ring:2",
                        "ring:3",
                        "ring:4",
                        "ring:5",
                        "ring:8",
                        "ring:17",
                        "unoriented-ring:2",
                        "unoriented-ring:3",
                        "unoriented-ring:9",
                        "mesh:2",
                        "mesh:3",
                        "mesh:5",
                        "chordal:8:4",
                        "chordal:13:3,5",
                        "complete:1",
                        "complete:2",
                        "complete:3",
                        "complete:6")
                .map(Topology::parse)
                .filter(shape::accepts);
    }
}
