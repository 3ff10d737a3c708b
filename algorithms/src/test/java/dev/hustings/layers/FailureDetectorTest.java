package dev.hustings.layers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Traffic;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FailureDetectorTest {
    private record Change(long millis, Set<Integer> suspects) {}

    /** What position 0, which alone watches, was told. */
    private final List<Change> changes = new ArrayList<>();

    @Test
    void suspectsACrashedNeighbourAfterTheTimeoutAndNobodyElse() {
        run(Faults.crash(2).at(ms(1050)));

        assertThat(changes).singleElement().satisfies(change -> {
            assertThat(change.suspects()).containsExactly(2);
            assertThat(change.millis()).isBetween(1050L + 400, 1050L + 600);
        });
    }

    @Test
    void aMistakeIsTakenBackAndLengthensTheTimeout() {
        run(
                Faults.pause(1).at(ms(1000)).lasting(ms(800)),
                Faults.pause(1).at(ms(3000)).lasting(ms(800)));

        assertThat(changes).extracting(Change::suspects).containsExactly(Set.of(1), Set.of());
    }

    @Test
    void calmShortensTheTimeoutAgain() {
        run(
                Faults.pause(1).at(ms(1000)).lasting(ms(800)),
                Faults.pause(1).at(ms(15_000)).lasting(ms(800)));

        assertThat(changes).extracting(Change::suspects).containsExactly(Set.of(1), Set.of(), Set.of(1), Set.of());
    }

    @Test
    void aWatcherThatWasFrozenSuspectsNobodyForIt() {
        run(Faults.pause(0).at(ms(1000)).lasting(ms(5000)));

        assertThat(changes).isEmpty();
    }

    @Test
    void injectedSuspicionsAreAddedToItsOwnAndOutlastHeartbeats() {
        run(Faults.crash(2), Faults.suspect(0, 1).at(ms(1000)).lasting(ms(1000)));

        assertThat(changes).extracting(Change::suspects).containsExactly(Set.of(2), Set.of(1, 2), Set.of(2));
        assertThat(changes.get(2).millis()).isEqualTo(2000);
    }

    @Test
    void onlyThoseWhoAreWatchedCostHeartbeats() {
        Traffic traffic = run().traffic();

        assertThat(traffic.messages()).isZero();
        assertThat(traffic.heartbeats())
                .as("a question and an answer on two links, every other period")
                .isBetween(390L, 400L);
    }

    private Outcome<ElectionResult> run(Fault... faults) {
        var listener = new Protocol<Boolean, Object, Leader>() {
            @Override
            public Boolean start(Self self, Effects<Object, Leader> effects) {
                return self.position() == 0;
            }

            @Override
            public Boolean receive(Boolean watches, Port from, Object message, Effects<Object, Leader> effects) {
                throw new AssertionError("a heartbeat got through: " + message);
            }

            @Override
            public Boolean suspicionsChanged(Boolean watches, Set<Port> suspected, Effects<Object, Leader> effects) {
                Set<Integer> positions = suspected.stream()
                        .map(Seats.of(effects.self())::position)
                        .collect(Collectors.toSet());
                changes.add(new Change(effects.now().toMillis(), positions));
                return watches;
            }
        };
        var algorithm = Algorithm.named("watch", Election.ONE_LEADER)
                .knows("its position", Grant.POSITION)
                .usesTimers()
                .build(FailureDetector.around(
                        listener,
                        FailureDetector.Timeouts.DEFAULT,
                        (watches, self) -> watches ? self.ports() : List.of()));
        var network = Network.of(algorithm, Topology.complete(3))
                .withSeed(1)
                .withHorizon(Horizon.DEFAULT.withTime(ms(20_000)));
        Outcome<ElectionResult> outcome = Simulator.run(Scenario.of(network, faults));
        assertThat(outcome.status()).isEqualTo(Status.INCOMPLETE);
        return outcome;
    }

    private static Duration ms(long millis) {
        return Duration.ofMillis(millis);
    }
}
