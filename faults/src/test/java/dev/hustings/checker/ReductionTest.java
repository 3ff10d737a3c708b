package dev.hustings.checker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.Specimens;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.Leader;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.random.Dice;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The reduced search must agree with the full one, on right protocols and on wrong ones. */
class ReductionTest {
    /**
     * A protocol drawn from a seed. A processor floods the largest id it has seen and decides after some receipts, so
     * whether it is right depends on the schedule; a few states also bounce a message, which can go on for ever.
     */
    record Drawn(long seed, int patience) implements Protocol<Drawn.State, Long, Leader> {
        record State(long largest, int heard) {}

        @Override
        public State start(Self self, Effects<Long, Leader> effects) {
            effects.sendToAll(self.id());
            return new State(self.id(), 0);
        }

        @Override
        public State receive(State me, Port from, Long id, Effects<Long, Leader> effects) {
            if (Math.floorMod(Dice.mix(seed + me.heard(), 16 * id + 2 * me.largest() + from.index()), 1 + seed % 13)
                    == 0) {
                effects.send(from, id);
                return me;
            }
            if (id > me.largest()) {
                effects.send(from.opposite(), id);
            }
            var next = new State(Math.max(id, me.largest()), me.heard() + 1);
            if (isFinished(next)) {
                effects.output(new Leader(next.largest()));
            }
            return next;
        }

        @Override
        public boolean isFinished(State me) {
            return me.heard() == patience;
        }
    }

    @Test
    void agreesOnDrawnProtocolsThatAreRightOrWrongInEveryWay() {
        Set<String> seen = new TreeSet<>();
        for (int seed = 0; seed < 240; seed++) {
            var algorithm = Algorithm.named("drawn", Election.ONE_LEADER)
                    .runsOn(Shape.RING)
                    .tolerates("a dead link", known -> Tolerance.upTo(1, FaultKind.DEAD_LINK))
                    .build(new Drawn(seed, 1 + seed / 3 % 2));
            var network = Network.of(algorithm, Topology.ring(2 + seed % 3))
                    .withSeed(seed)
                    .withInitiators(seed % 5 == 0 ? Initiators.at(0) : Initiators.ALL);
            Scenario<?> scenario = seed % 7 == 0
                    ? Scenario.of(network, Faults.deadLink(0, 1).reporting(seed % 2 == 0))
                    : Scenario.of(network);

            Verdict<?> full = Checker.of(scenario).withoutReduction().run();

            assertThat(Checker.of(scenario).run().kind()).as("%s", full).isEqualTo(full.kind());
            seen.add(full.counterexample()
                    .map(trace -> trace.replay()
                            .diagnosis()
                            .violation()
                            .map(Violation::property)
                            .orElse("stall"))
                    .orElse(full.kind().toString()));
        }

        assertThat(seen).containsExactlyInAnyOrder("verified", "stall", Election.UNIQUENESS, Violation.PROGRESS);
    }

    static Stream<Algorithm<?>> specimens() {
        return Stream.of(
                Specimens.correct(),
                Specimens.hasty(),
                Specimens.forgetful(),
                Specimens.restless(),
                Specimens.throwing());
    }

    @ParameterizedTest
    @MethodSource("specimens")
    void agreesOverAllIdsDeadLinksAndFaults(Algorithm<?> algorithm) {
        List<List<Fault>> plans = List.of(
                List.of(),
                List.of(Faults.deadLink(1, 2)),
                List.of(Faults.cut(0, 1).afterMessages(4)),
                List.of(Faults.crash(2).at(Duration.ofMillis(1))),
                List.of(Faults.hold(Links.between(2, 3)).lasting(Duration.ofMillis(1))),
                List.of(Faults.lose(Links.all()).withRate(0.5)));
        for (List<Fault> plan : plans) {
            var scenario = Scenario.of(algorithm, Topology.ring(4)).plus(plan);

            Verdict<?> full =
                    Checker.of(scenario).overAllIds().withoutReduction().run();

            assertThat(Checker.of(scenario).overAllIds().run().kind())
                    .as("%s", full)
                    .isEqualTo(full.kind());
        }
    }
}
