package dev.hustings.order;

import static dev.hustings.order.TotalOrder.totalOrder;
import static dev.hustings.topology.Topology.complete;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.layers.FailureDetector;
import dev.hustings.layers.Hosted;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs with the seeded workload. */
class TotalOrderTest {
    @ParameterizedTest
    @CsvSource({"1, 100, 1000", "2, 100, 1000", "3, 100, 1000", "3, max, 1000000", "4, 30, 1000000", "5, 2000, 1000"})
    void keepsItsPropertiesUnderDrawnFaults(int n, String rate, int backlog) {
        var algorithm = totalOrder().with("messages", 10).with("rate", rate).with("backlog", backlog);
        var network = Network.of(algorithm, complete(n))
                .withSeed(1)
                .withHorizon(Horizon.DEFAULT.withTime(Duration.ofSeconds(20)));

        FuzzReport<OrderResult> report = Fuzzer.of(Scenario.of(network)).run(120);

        assertThat(report.failure()).as("%s", report).isEmpty();
    }

    @Test
    void aRunWithAFailoverAndASnapshotReplays() {
        var scenario = Scenario.of(
                        totalOrder().with("backlog", 1000),
                        complete(3),
                        Faults.crash(0).at(Duration.ofMillis(200)).lasting(Duration.ofSeconds(1)))
                .withSeed(1);

        OrderResult result = Simulator.run(scenario).result();

        assertThat(result.failovers()).isEqualTo(1);
        assertThat(result.snapshots()).isEqualTo(1);
        assertThat(Trace.of(scenario, Latency.LAN).replay().result()).isEqualTo(result);
    }

    @Test
    void onActorsTheGroupOutlivesItsSequencerUnderFullLoad() {
        var algorithm =
                totalOrder().with("rate", "max").with("messages", 50_000).with("tick", "20ms");

        Outcome<OrderResult> outcome = FaultSupervisor.run(
                Scenario.of(algorithm, complete(3), Faults.crash(0).afterMessages(100, Message.Order.class)));

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().failovers()).isPositive();
        assertThat(outcome.result().delivered()).isGreaterThanOrEqualTo(100_000);
    }

    @Test
    void threeMembersWithAPayloadEachAreVerifiedOnEverySchedule() {
        var verdict =
                Checker.of(Scenario.of(totalOrder(), complete(3)).withSeed(1)).run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void compensationLiftsTheHitRateBetweenTwoClusters() {
        assertThat(hitRateAfterWarmUp("off")).isBetween(0.5, 0.7);
        assertThat(hitRateAfterWarmUp("on")).isGreaterThanOrEqualTo(0.9);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nothing", "crash", "freeze", "deafness"})
    void whatAMemberKeepsDoesNotGrowWithTheRun(String mishap) {
        int backlog = 1 << 20;
        var limits = new Limits(Optional.of(Duration.ofMillis(100)), backlog, 1000, true);
        var gauge = new Gauge(new OptimisticOrder(limits));
        var group = FailureDetector.around(gauge, FailureDetector.Timeouts.DEFAULT, OptimisticOrder::watched);
        var algorithm = Algorithm.named("gauged", OrderProblem.UNIFORM)
                .knows("its position", Grant.POSITION)
                .usesTimers()
                .build(new Hosted<>(group, new Workload(30_000, 1000, Workload.FLAT_OUT)));
        List<Fault> faults = switch (mishap) {
            case "crash" -> List.of(Faults.crash(2));
            case "freeze" -> List.of(Faults.pause(2).lasting(Duration.ofSeconds(3)));
            case "deafness" -> List.of(Faults.cut(Links.oneWay(0, 2)).lasting(Duration.ofSeconds(3)));
            default -> List.of();
        };

        Outcome<OrderResult> outcome =
                Simulator.run(Scenario.of(algorithm, complete(3)).plus(faults).withSeed(1));

        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().delivered() * 1000).isGreaterThan(50L * backlog);
        assertThat(gauge.heaviest).isLessThan(5L * backlog);
    }

    @ParameterizedTest
    @CsvSource({
        "size, 70000, larger than max-payload=65536",
        "rate, 0, rate must be at least 1",
        "compensation, of, did you mean",
        "measured, 0, measured must be at least 1",
        "max-payload, 2000000000, max-payload must be at most"
    })
    void refusesBadSettings(String key, String value, String refusal) {
        assertThatThrownBy(() -> Simulator.run(Scenario.of(totalOrder().with(key, value), complete(3))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(refusal);
    }

    /** Two clusters of five, 20 ms inside and 40 ms between, with a standard deviation of 3%, at 100 payloads a second. */
    private static double hitRateAfterWarmUp(String compensation) {
        var network = new Latency(
                (from, to) -> Duration.ofMillis(from / 5 == to / 5 ? 20 : 40), 0.03 * Math.sqrt(3), Duration.ZERO);
        var algorithm = totalOrder().with("messages", 400).with("compensation", compensation);
        // The last payloads come ever further apart, and would be easy to guess.
        var measured = algorithm.with("warm-up", 2000).with("measured", 1500);
        OrderResult result = Simulator.run(Scenario.of(measured, complete(10)).withSeed(1), network)
                .result();
        assertThat(result.confirmations()).isEqualTo(9 * 1500);
        return result.hitRate();
    }

    /** Notes the most payload that any member's state has held. */
    private static final class Gauge implements Protocol<Member.State, Message, Notice> {
        private final OptimisticOrder order;
        long heaviest;

        Gauge(OptimisticOrder order) {
            this.order = order;
        }

        @Override
        public Member.State start(Self self, Effects<Message, Notice> effects) {
            return order.start(self, effects);
        }

        @Override
        public Member.State receive(Member.State state, Port from, Message message, Effects<Message, Notice> effects) {
            long arrived = state.arrivals().lanes().values().stream()
                    .flatMap(lane -> lane.packets().values().stream())
                    .mapToLong(arrival -> arrival.packet().weight())
                    .sum();
            heaviest = Math.max(heaviest, state.log().weight() + state.queue().waiting() + arrived);
            return order.receive(state, from, message, effects);
        }

        @Override
        public Member.State timerFired(Member.State state, Timer timer, Effects<Message, Notice> effects) {
            return order.timerFired(state, timer, effects);
        }

        @Override
        public Member.State suspicionsChanged(
                Member.State state, Set<Port> suspected, Effects<Message, Notice> effects) {
            return order.suspicionsChanged(state, suspected, effects);
        }

        @Override
        public Member.State input(Member.State state, Input input, Effects<Message, Notice> effects) {
            return order.input(state, input, effects);
        }
    }
}
