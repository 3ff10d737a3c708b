package dev.hustings.checker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Pipe;
import dev.hustings.Specimens;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.election.Election;
import dev.hustings.election.Leader;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Ids;
import dev.hustings.network.Network;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.replay.Trace;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CheckerTest {
    private static final Topology RING = Topology.ring(4);

    @Test
    void verifiesACorrectProtocolOverAllOrdersOfIds() {
        var verdict = Checker.of(Scenario.of(Specimens.correct(), RING))
                .overAllIds()
                .withoutReduction()
                .countingMessages()
                .run();

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.networks()).isEqualTo(24);
        assertThat(verdict.mostMessages()).hasValue(4 * 5 / 2 + 4);
    }

    @Test
    void aStateThatIsChangedInPlaceIsRefusedByName() {
        var hoarding = Specimens.election("hoarding").build(new Protocol<List<Long>, Long, Leader>() {
            @Override
            public List<Long> start(Self self, Effects<Long, Leader> effects) {
                effects.send(Ring.NEXT, self.id());
                return new ArrayList<>();
            }

            @Override
            public List<Long> receive(List<Long> seen, Port from, Long id, Effects<Long, Leader> effects) {
                seen.add(id);
                return seen;
            }
        });

        assertThatThrownBy(() -> Checker.of(Scenario.of(hoarding, RING)).run())
                .hasMessageContainingAll("hoarding changed its state in place", "must return a new value");
    }

    @Test
    void aBrokenInvariantComesAsAFewNumberedStepsThatReplay() {
        var verdict =
                Checker.of(Scenario.of(Specimens.hasty(), RING)).overAllIds().run();

        Trace<?> trace = verdict.counterexample().orElseThrow();
        assertThat(trace.replay().diagnosis().violation().map(Violation::property))
                .hasValue(Election.UNIQUENESS);
        assertThat(trace.stepCount()).isLessThanOrEqualTo(5);
        assertThat(verdict.toString()).contains("violated", "two leaders", "1. processor", "outputs Leader[id=");
    }

    @Test
    void findsAStall() {
        var verdict = Checker.of(Scenario.of(Specimens.forgetful(), RING)).run();

        assertThat(verdict.counterexample().orElseThrow().replay().status()).isEqualTo(Status.STALLED);
    }

    @Test
    void findsAnException() {
        var verdict = Checker.of(Scenario.of(Specimens.throwing(), RING)).run();

        assertThat(verdict.counterexample()
                        .orElseThrow()
                        .replay()
                        .diagnosis()
                        .cause()
                        .orElseThrow())
                .hasMessage("planted");
    }

    @Test
    void showsALivelockAsAFairCycle() {
        var verdict =
                Checker.of(Scenario.of(Specimens.restless(), Topology.ring(3))).run();

        Violation violation = verdict.counterexample()
                .orElseThrow()
                .replay()
                .diagnosis()
                .violation()
                .orElseThrow();
        assertThat(violation.property()).isEqualTo(Violation.PROGRESS);
        assertThat(violation.detail()).containsPattern("steps \\d+ to \\d+ repeat for ever");
    }

    @Test
    void whereOnlySafetyIsClaimedTheVerdictSaysThatOnlySafetyWasChecked() {
        var modest = Specimens.election("modest")
                .safeUnder(FaultKind.DEAD_LINK)
                .build(Specimens.following(Specimens.LARGEST_WINS));

        var verdict = Checker.of(Scenario.of(modest, RING, Faults.deadLink(0, 1)))
                .countingMessages()
                .run();

        assertThat(verdict.excused()).isEqualTo(1);
        assertThat(verdict.mostMessages()).isEmpty();
        assertThat(verdict.toString())
                .contains("verified", "only safety was checked in 1 network", "this run has dead links");
    }

    @Test
    void aJudgeThatDependsOnTheOrderOfConcurrentOutputsSeesEveryOrder() {
        for (long forbidden : List.of(1L, 2L, 3L)) {
            var verdict = Checker.of(Scenario.of(
                            Algorithm.named("announce", new NotFirst(forbidden)).build(new Announce(false)),
                            Topology.ring(3)))
                    .run();

            assertThat(verdict.kind()).isEqualTo(Verdict.Kind.VIOLATED);
        }
    }

    @Test
    void anAlgorithmWithABoundMayNotChatterForEverAfterItsGoal() {
        var chatty = Algorithm.named("chatty", new NotFirst(0))
                .bound("2n", (known, lineup) -> 2L * known.size())
                .build(new Announce(true));

        assertThat(Checker.of(Scenario.of(chatty, Topology.ring(2))).run().toString())
                .contains("violated", "repeat for ever");
    }

    /** Outputs its id, and may set a token going that never stops. */
    record Announce(boolean chatters) implements Protocol<Long, Long, Long> {
        @Override
        public Long start(Self self, Effects<Long, Long> effects) {
            effects.output(self.id());
            return chatters ? receive(self.id(), Ring.PREVIOUS, 0L, effects) : self.id();
        }

        @Override
        public Long receive(Long own, Port from, Long token, Effects<Long, Long> effects) {
            effects.send(Ring.NEXT, token);
            return own;
        }
    }

    /** Once three ids have been output, this one must not have been the first. */
    record NotFirst(long forbidden) implements Problem<Long, Pipe.Log> {
        @Override
        public Judge<Long, Pipe.Log> judge(Lineup lineup) {
            List<Long> seen = new ArrayList<>();
            return new Judge<>() {
                @Override
                public Optional<Violation> observe(int position, Long id) {
                    seen.add(id);
                    return Optional.of(new Violation("order", seen.toString()))
                            .filter(unused -> seen.size() == 3 && seen.get(0) == forbidden);
                }

                @Override
                public IntStream waiting(IntPredicate crashed) {
                    return IntStream.empty();
                }

                @Override
                public Pipe.Log result() {
                    return new Pipe.Log(Map.of());
                }
            };
        }

        @Override
        public String goal() {
            return "speak";
        }
    }

    @Test
    void aCycleThatChanceMustLeaveIsNoLivelock() {
        var gambler = Specimens.election("gambler").build(Specimens.following((own, claim, effects) -> {
            if (claim.id() == own && effects.choose(2) == 0) {
                effects.send(Ring.NEXT, claim);
            } else {
                Specimens.LARGEST_WINS.apply(own, claim, effects);
            }
        }));

        assertThat(Checker.of(Scenario.of(gambler, Topology.ring(3))).run().kind())
                .isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void unboundedEpochsRunOutOfBudgetAndAreNeverVerified() {
        var counting = Specimens.election("counting")
                .build(Specimens.following(
                        (own, claim, effects) -> effects.send(Ring.NEXT, new Specimens.Claim(claim.id() + 1))));

        var verdict = Checker.of(Scenario.of(counting, Topology.ring(2)))
                .maxStates(5000)
                .run();

        assertThat(verdict.kind()).isEqualTo(Verdict.Kind.INCOMPLETE);
        assertThat(verdict.incomplete()).hasValue("the budget of 5,000 states ran out");
    }

    @Test
    void aProtocolThatReadsTheClockIsNeverVerified() {
        var punctual = Specimens.election("punctual").build(Specimens.following((own, claim, effects) -> {
            if (effects.now().isZero()) {
                Specimens.LARGEST_WINS.apply(own, claim, effects);
            }
        }));

        assertThat(Checker.of(Scenario.of(punctual, RING)).run().kind()).isEqualTo(Verdict.Kind.INCOMPLETE);
    }

    @Test
    void underTrustedTimeoutsTheClockRunsWithTheTimers() {
        record Alarm() implements Timer {}
        var sleeper = new Protocol<Duration, Object, Leader>() {
            @Override
            public Duration start(Self self, Effects<Object, Leader> effects) {
                effects.setTimer(new Alarm(), Duration.ofSeconds(3));
                return effects.now();
            }

            @Override
            public Duration receive(Duration since, Port from, Object message, Effects<Object, Leader> effects) {
                return since;
            }

            @Override
            public Duration timerFired(Duration since, Timer timer, Effects<Object, Leader> effects) {
                effects.output(new Leader(effects.now().minus(since).toSeconds()));
                return since;
            }
        };
        var algorithm = Specimens.election("sleeper").trustsTimeouts().build(sleeper);

        assertThat(Checker.of(Scenario.of(algorithm, Topology.ring(3))).run().kind())
                .isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(Checker.of(Scenario.of(algorithm, Topology.ring(2))).run().toString())
                .contains("takes 3 for its leader");
    }

    @Test
    void theUnreducedSearchStoresWhatSpinDoesAndTheReducedOneFarLess() {
        var scenario =
                Scenario.of(Network.of(Specimens.correct(), Topology.ring(9)).withIds(Ids.DESCENDING));

        long full = Checker.of(scenario).withoutReduction().run().states();

        assertThat(full).isEqualTo(34927);
        assertThat(Checker.of(scenario).run().states()).isLessThan(full / 20);
    }

    @Test
    void aNetworkPastTheLimitIsRefusedAtOnce() {
        assertThatThrownBy(() -> Checker.of(Scenario.of(Specimens.correct(), Topology.ring(Checker.MAX_SIZE + 1))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("at most 256");
    }
}
