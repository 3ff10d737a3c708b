package dev.hustings.cluster.engine;

import static dev.hustings.cluster.node.TestNodes.PATIENCE;
import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Traffic;
import dev.hustings.replay.TraceReader;
import dev.hustings.replay.TraceWriter;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.supervisor.FaultSupervisor.Command;
import dev.hustings.supervisor.FaultSupervisor.LinkStatus;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.pattern.StatusReply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ClusterEngineTest {
    private static ActorSystem<Void> conductor;
    private static ClusterEngine engine;

    @BeforeAll
    static void serve() {
        Registry registry = Registry.installed();
        for (Algorithm<?> toy : new Toys().algorithms()) {
            registry = registry.with(toy);
        }
        for (ActorSystem<Void> node : TestNodes.all()) {
            ClusterEngine.serve(node, registry);
        }
        conductor = TestNodes.start(Nodes.ANY_LOCAL_PORT, "hustings.cluster.engine.patience = 90s");
        List<Address> nodes = TestNodes.addresses();
        engine = ClusterEngine.on(conductor, nodes);
    }

    @AfterAll
    static void stop() {
        conductor.terminate();
    }

    @AfterEach
    void heal() {
        TestNodes.heal();
    }

    static Stream<String> algorithms() {
        return Registry.installed().all().stream().map(Algorithm::name);
    }

    @ParameterizedTest
    @MethodSource("algorithms")
    void everyRegisteredAlgorithmCompletesUnchanged(String name) {
        Algorithm<?> algorithm = Registry.installed().find(name);
        Topology topology = algorithm.assumptions().shape().example();

        Outcome<?> outcome = engine.run(Scenario.of(algorithm, topology).withSeed(1));

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
    }

    @Test
    void countsAreThoseOfTheSimulatorEvenWhenArteryLosesFrames() {
        var random = new Random(1);
        Switchboard.of(TestNodes.all().get(1)).dropFramesTo(node -> random.nextInt(20) == 0);
        var scenario = ring(Rings.leLann(), 200);

        Outcome<ElectionResult> outcome = engine.run(scenario);

        assertSame(outcome, scenario);
        assertThat(outcome.traffic().messages()).isGreaterThanOrEqualTo(200 * 200);
    }

    @Test
    void thereMayBeMoreNodesThanProcessors() {
        assertSame(engine.run(ring(Rings.leLann(), 2)), ring(Rings.leLann(), 2));
    }

    @Test
    void aStallIsFoundWithoutATimeoutAndExplainedAsInOneJvm() {
        var scenario = ring(Toys.ONE_HOP, 6, Faults.deadLink(0, 1));

        Outcome<ElectionResult> outcome = engine.run(scenario);

        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertSame(outcome, scenario);
    }

    @Test
    void outputsAreJudgedInTheOrderOfCauseAndEffect() {
        var random = new Random(2);
        Switchboard.of(TestNodes.all().get(0))
                .dropFramesTo(node -> node.equals(conductor.address()) && random.nextInt(30) == 0);
        List<Long> seen = new ArrayList<>();
        Observer observer = new Observer() {
            @Override
            public void output(int position, Object output) {
                seen.add(((Leader) output).id());
            }
        };

        var scenario = Scenario.of(Network.of(Toys.COUNT, Topology.ring(3)).withHorizon(Horizon.NEVER));
        Outcome<ElectionResult> outcome = engine.start(scenario, observer).await();

        assertThat(outcome.status()).isEqualTo(Status.VIOLATED);
        assertThat(seen)
                .hasSizeGreaterThan(200)
                .isEqualTo(LongStream.range(0, seen.size()).boxed().toList());
    }

    static Stream<Fault> faults() {
        return Stream.of(
                Faults.cut(Links.all()).afterMessages(7),
                Faults.crash(Faults.SOURCE).afterMessages(4),
                Faults.crash(2).onOutput(Leader.class, leader -> true),
                Faults.hold(Links.oneWay(0, 1)).afterMessages(5),
                Faults.pause(1).afterMessages(2),
                Faults.lose(Links.oneWay(1, 2)).ofType(Toys.Token.class),
                new Fault(Verb.ALTER, Links.oneWay(1, 2)).setting(Map.of("hops", "99")),
                Faults.lose(Links.all()).only(Filter.named("Tokn")));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aFaultStrikesAtTheSameMessageAsInOneJvm(Fault fault) {
        var scenario = ring(Toys.ENDLESS, 3, fault, Faults.cut(Links.all()).afterMessages(40));

        assertSame(engine.run(scenario), scenario);
    }

    @Test
    void delaysAndTimedFaultsKeepTheRunOpenUntilTheyEnd() {
        var scenario = ring(
                Rings.leLann(),
                6,
                Faults.delay(Links.all(), Duration.ofMillis(2)).withJitter(Duration.ofMillis(2)),
                Faults.hold(Links.oneWay(1, 2)).lasting(Duration.ofMillis(30)),
                Faults.pause(4).lasting(Duration.ofMillis(50)));

        assertSame(engine.run(scenario), scenario);
    }

    @Test
    void theSupervisorsCommandsActOnEveryNode() {
        ClusterRun<ElectionResult> run = engine.open(ring(Toys.ONE_HOP, 3), Observer.NONE);
        ActorRef<Command> supervisor = run.supervisor();
        awaitRest(supervisor);

        command(
                supervisor,
                (ActorRef<StatusReply<Done>> to) -> new FaultSupervisor.Inject(Faults.hold(Links.oneWay(1, 2)), to));
        command(supervisor, (ActorRef<StatusReply<Done>> to) -> new FaultSupervisor.Inject(Faults.cut(2, 0), to));
        command(supervisor, (ActorRef<StatusReply<Done>> to) -> new FaultSupervisor.Give(1, new Toys.Begin(), to));
        command(supervisor, (ActorRef<StatusReply<Done>> to) -> new FaultSupervisor.Give(2, new Toys.Begin(), to));
        awaitRest(supervisor);

        assertThat(ClusterEngineTest.<LinkStatus>command(supervisor, to -> new FaultSupervisor.Inspect(1, 2, to)))
                .isEqualTo(new LinkStatus(false, true, 1, 0));
        assertThatThrownBy(() -> ClusterEngineTest.<Done>command(
                        supervisor, to -> new FaultSupervisor.Inject(Faults.crash(9), to)))
                .hasMessageContaining("no position 9");
        ClusterEngineTest.<Done>command(supervisor, to -> new FaultSupervisor.Inject(Faults.release(Links.all()), to));
        supervisor.tell(new FaultSupervisor.Finish());
        assertThat(run.await().traffic())
                .extracting(Traffic::messages, Traffic::delivered, Traffic::lost, Traffic::held)
                .containsExactly(3L, 2L, 1L, 0L);
    }

    @Test
    void aTraceOfARunAcrossNodesReplays(@TempDir Path folder) {
        var scenario = ring(Rings.r1(), 12, Faults.deadLink(3, 4), Faults.delay(Links.all(), Duration.ofNanos(1000)));
        Path file = folder.resolve("run.trace");
        Outcome<ElectionResult> outcome;
        try (var writer = new TraceWriter(file)) {
            outcome = engine.start(scenario, writer).await();
        }

        Outcome<ElectionResult> replayed = TraceReader.replay(file, Rings.r1());

        assertThat(replayed.status()).isEqualTo(Status.COMPLETED);
        assertThat(replayed.traffic()).isEqualTo(outcome.traffic());
    }

    @Test
    void processorsWaitForAConductorThatIsSlowToWriteTheTrace() {
        var disk = new CompletableFuture<Void>();
        var scenario = Scenario.of(Network.of(Toys.ENDLESS, Topology.ring(3)).withHorizon(Horizon.NEVER));
        var run = ClusterEngine.on(conductor, TestNodes.addresses().subList(0, 1))
                .start(scenario, new Observer() {
                    @Override
                    public boolean wantsTrace() {
                        return true;
                    }

                    @Override
                    public void record(Entry entry) {
                        disk.join();
                    }
                });
        try {
            eventually(() -> assertThat(Thread.getAllStackTraces().values())
                    .anyMatch(stack -> Arrays.toString(stack).matches(".*Unsafe.park.*Dispatch.reportStep.*")));
        } finally {
            disk.complete(null);
            run.supervisor().tell(new FaultSupervisor.Stop());
        }
        assertThat(run.await().status()).isEqualTo(Status.INCOMPLETE);
    }

    @Test
    void aProtocolThatThrowsIsViolatedWithItsStack() {
        Diagnosis diagnosis = engine.run(ring(Toys.THROWS, 3)).diagnosis();

        assertThat(diagnosis.violation().orElseThrow().detail())
                .contains("processor 1", "threw java.lang.ArithmeticException: integer overflow on receive Token");
        assertThat(diagnosis.cause().orElseThrow().getStackTrace()[0].getMethodName())
                .isEqualTo("addExact");
    }

    @Test
    void aRunThatNeverEndsIsGivenUpAtItsHorizonOrWhenStopped() {
        var endless = Network.of(Toys.ENDLESS, Topology.ring(3));
        assertThat(engine.run(Scenario.of(endless.withHorizon(Horizon.DEFAULT.withMessages(100))))
                        .diagnosis()
                        .details())
                .anyMatch(line -> line.startsWith("the run reached its horizon of 100 messages"));

        ClusterRun<ElectionResult> run = engine.start(Scenario.of(endless.withHorizon(Horizon.NEVER)), Observer.NONE);
        run.supervisor().tell(new FaultSupervisor.Stop());
        assertThat(run.await().diagnosis().details()).contains("the run was stopped");
    }

    @Test
    void anOpenRunThatIsCutShortReportsWithoutBeingFinished() {
        var network = Network.of(Toys.ENDLESS, Topology.ring(3)).withHorizon(Horizon.DEFAULT.withMessages(100));

        assertThat(engine.open(Scenario.of(network), Observer.NONE).await().status())
                .isEqualTo(Status.INCOMPLETE);
    }

    @Test
    void whatCannotCrossIsRefusedInOneLine() {
        assertThatThrownBy(() -> engine.run(ring(Toys.SMUGGLES, 3)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("java.lang.Object cannot cross the wire");
        assertThatThrownBy(() ->
                        engine.run(ring(Toys.ENDLESS, 3, Faults.alter(Links.all(), Toys.Token.class, token -> token))))
                .hasMessageContaining("a fault with Java code in it");
        assertThatThrownBy(() -> engine.run(ring(Toys.UNLISTED, 3)))
                .hasMessageContaining("refuses the run: it has no algorithm 'unlisted'");
    }

    @Test
    void aNodeThatFallsSilentEndsTheRunAndTheOthersCleanUp() {
        ActorSystem<Void> impatient = TestNodes.start(Nodes.ANY_LOCAL_PORT, "hustings.cluster.engine.patience = 4s");
        try {
            var scenario =
                    Scenario.of(Network.of(Toys.ENDLESS, Topology.ring(6)).withHorizon(Horizon.NEVER));
            Observer cutter = new Observer() {
                @Override
                public void output(int position, Object output) {
                    Switchboard.of(TestNodes.all().get(1)).dropFramesTo(node -> true);
                }
            };

            Outcome<ElectionResult> outcome = ClusterEngine.on(impatient, TestNodes.addresses())
                    .start(scenario, cutter)
                    .await();

            assertThat(outcome.status()).isEqualTo(Status.INCOMPLETE);
            assertThat(outcome.diagnosis().details().get(0))
                    .startsWith(
                            "node " + Addresses.text(TestNodes.addresses().get(1)) + ", with 2 processors, was silent");
            eventually(() ->
                    TestNodes.all().forEach(node -> assertThat(node.printTree()).doesNotContain("hustings-run")));
        } finally {
            impatient.terminate();
        }
    }

    @Test
    void localJvmsRunAUsersJarAndAKilledOneIsNamed(@TempDir Path jar) throws IOException {
        Path services = Files.createDirectories(jar.resolve("META-INF/services"));
        Files.writeString(services.resolve(AlgorithmProvider.class.getName()), Toys.class.getName());
        List<ProcessHandle> processes;
        try (LocalCluster cluster = LocalCluster.start(2, List.of(jar), List.of("-XX:TieredStopAtLevel=1"))) {
            processes = cluster.processes();
            assertSame(cluster.start(ring(Rings.leLann(), 30), Observer.NONE).await(), ring(Rings.leLann(), 30));
            Observer killer = new Observer() {
                @Override
                public void output(int position, Object output) {
                    cluster.processes().get(1).destroyForcibly();
                }
            };

            var endless = Scenario.of(Network.of(Toys.ENDLESS, Topology.ring(6)).withHorizon(Horizon.NEVER));
            Outcome<ElectionResult> outcome = cluster.start(endless, killer).await();

            assertThat(outcome.status()).isEqualTo(Status.INCOMPLETE);
            assertThat(outcome.diagnosis().details().get(0)).contains("with 3 processors, died with status");
        }
        assertThat(processes).noneMatch(ProcessHandle::isAlive);
    }

    private static Scenario<ElectionResult> ring(Algorithm<ElectionResult> algorithm, int size, Fault... faults) {
        return Scenario.of(algorithm, Topology.ring(size), faults).withSeed(7);
    }

    private static void assertSame(Outcome<ElectionResult> outcome, Scenario<ElectionResult> scenario) {
        Outcome<ElectionResult> simulated = Simulator.run(scenario);
        assertThat(outcome)
                .extracting(Outcome::status, Outcome::result, Outcome::traffic, Outcome::diagnosis)
                .containsExactly(simulated.status(), simulated.result(), simulated.traffic(), simulated.diagnosis());
    }

    private static void awaitRest(ActorRef<Command> supervisor) {
        AskPattern.<Command, Done>ask(supervisor, FaultSupervisor.AwaitRest::new, PATIENCE, conductor.scheduler())
                .toCompletableFuture()
                .join();
    }

    private static <T> T command(ActorRef<Command> supervisor, Function<ActorRef<StatusReply<T>>, Command> command) {
        return AskPattern.<Command, T>askWithStatus(supervisor, command::apply, PATIENCE, conductor.scheduler())
                .toCompletableFuture()
                .join();
    }
}
