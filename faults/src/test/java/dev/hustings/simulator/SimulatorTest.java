package dev.hustings.simulator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.Pipe;
import dev.hustings.Specimens;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Ids;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.replay.Trace;
import dev.hustings.replay.TraceWriter;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SimulatorTest {
    private static final Scenario<ElectionResult> STORMY = Scenario.of(
                    Specimens.correct(),
                    Topology.ring(12),
                    Faults.delay(Links.all(), Duration.ofMillis(1))
                            .withJitter(Duration.ofMillis(3))
                            .withRate(0.3),
                    Faults.duplicate(Links.random(2)).withRate(0.5),
                    Faults.pause(3).afterMessages(5).lasting(Duration.ofMillis(2)))
            .withSeed(7);

    @ParameterizedTest
    @ValueSource(strings = {"fifo", "random", "slow-links", "starved", "latency", "latency:20ms:100%:1us"})
    void everySchedulerKeepsLinksFifoAndRepeatsItself(String name) {
        Scheduler scheduler = Scheduler.parse(name);

        assertThat(Simulator.run(Pipe.sending(500), scheduler).result().received())
                .isEqualTo(IntStream.rangeClosed(1, 500).boxed().toList());
        assertThat(Simulator.runTwice(STORMY, scheduler)).isEmpty();
        assertThat(Scheduler.parse(scheduler.toString())).isEqualTo(scheduler);
    }

    @Test
    void seedsAndSchedulersGiveDifferentSchedules() {
        var network = Network.of(Specimens.correct(), Topology.ring(12)).withIds(Ids.DESCENDING);
        List<List<String>> traces = Stream.of(
                        Scheduler.Order.RANDOM, Scheduler.Order.SLOW_LINKS, Scheduler.Order.STARVED, Latency.LAN)
                .flatMap(scheduler -> Stream.of(1, 2)
                        .map(seed -> Trace.of(Scenario.of(network.withSeed(seed)), scheduler)
                                .lines()))
                .toList();

        assertThat(traces).doesNotHaveDuplicates();
    }

    @Test
    void oneSeedGivesOneTraceInAFreshJvm(@TempDir Path folder) throws IOException, InterruptedException {
        Path here = folder.resolve("here.jsonl");
        Path there = folder.resolve("there.jsonl");
        main(new String[] {here.toString()});

        Process fresh = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        SimulatorTest.class.getName(),
                        there.toString())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();

        assertThat(fresh.waitFor()).isZero();
        assertThat(there).hasSameBinaryContentAs(here).content().contains("\"end\"");
    }

    public static void main(String[] args) {
        try (var writer = new TraceWriter(Path.of(args[0]))) {
            Simulator.run(STORMY, Scheduler.Order.RANDOM, writer);
        }
    }

    @Test
    void runningTwiceNamesTheFirstStepThatReadsSomethingOutsideTheModel() {
        var shared = new AtomicLong(100);
        var impure = Specimens.election("impure")
                .build(Specimens.following(
                        (own, claim, effects) -> effects.output(new Leader(shared.incrementAndGet()))));

        var divergence = Simulator.runTwice(Scenario.of(impure, Topology.ring(3)), Scheduler.Order.FIFO)
                .orElseThrow();

        assertThat(divergence.step()).isEqualTo(4);
        assertThat(divergence.first()).contains("Leader[id=101]");
        assertThat(divergence.second()).contains("Leader[id=102]");
    }

    @Test
    void theLatencyModelChargesEachSendAndReceiptToOneCpu() {
        var scheduler = Latency.of(Duration.ofMillis(100), 0, Duration.ofMillis(1));

        Outcome<?> outcome = Simulator.run(Pipe.sending(50), scheduler);

        assertThat(outcome.elapsed().toMillis()).isEqualTo(150);
        assertThat(outcome.toString()).contains("150 ms, virtual");
    }
}
