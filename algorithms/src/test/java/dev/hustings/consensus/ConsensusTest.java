package dev.hustings.consensus;

import static dev.hustings.consensus.Consensus.consensus;
import static dev.hustings.topology.Topology.complete;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.layers.IntSet;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Traffic;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.testkit.HustingsTestKit;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConsensusTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.simulated().withoutSteps();

    /** Votes climb a binary tree, and the decision comes down it. */
    record Tree() implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            int me = channels.me();
            for (int rank : List.of((me - 1) / 2, 2 * me + 1, 2 * me + 2)) {
                if (rank < channels.size()) {
                    channels.transmit(rank);
                }
            }
            return this;
        }

        @Override
        public Mutation atTick(Channels channels) {
            channels.transmitToAll();
            return this;
        }
    }

    /** Sends nothing, and so can never decide. */
    record Mute() implements Mutation {
        @Override
        public Mutation atOnce(Channels channels, boolean newStage) {
            return this;
        }

        @Override
        public Mutation atTick(Channels channels) {
            return this;
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 20, 100})
    void withoutFaultsEachMutationCostsWhatItsPatternSays(int n) {
        Traffic early = traffic("early", n);

        assertThat(early.maxPerProcessor()).isEqualTo(4L * (n - 1));
        assertThat(2 * early.messages())
                .as("everyone is as busy as the busiest")
                .isEqualTo(4L * (n - 1) * n);
        assertThat(traffic("centralized", n).maxPerProcessor()).isEqualTo(3L * (n - 1));
        assertThat(traffic("ring", n).maxPerProcessor()).isLessThanOrEqualTo(4);
        assertThat(early.heartbeats()).isZero();
    }

    @Test
    void theBusiestGossiperHandlesUnderAFifthOfWhatTheHubDoes() {
        assertThat(5 * traffic("gossip", 300).maxPerProcessor())
                .isLessThan(traffic("centralized", 300).maxPerProcessor());
    }

    @Test
    void gossipDecidesAmongAThousandActors() {
        Outcome<Decisions> outcome = FaultSupervisor.run(scenario("gossip", 1000));

        assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().byPosition()).hasSize(1000);
        assertThat(outcome.result().distinct()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ' ',
            value = {
                "early 1",
                "early 2",
                "early 3",
                "centralized 4",
                "ring 5",
                "gossip 7",
                "early,ring/gossip,centralized,gossip/ring 6"
            })
    void keepsItsPropertiesUnderDrawnFaults(String mutation, int n) {
        FuzzReport<Decisions> report = Fuzzer.of(scenario(mutation, n)).run(300);

        assertThat(report.failure()).as("%s", report).isEmpty();
    }

    @Test
    void everyScheduleOfThreeAgreesInTwoRoundsWhateverIsSuspected() {
        Verdict<Decisions> verdict = Checker.of(scenario("early", 3)).run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void heartbeatsFindTheCrashedCoordinatorsAndTheirTimeoutsOverlap() {
        List<Fault> crashes = IntStream.range(0, 15).mapToObj(Faults::crash).toList();

        Outcome<Decisions> outcome = Simulator.run(scenario("centralized", 31).plus(crashes));

        assertThat(outcome.result().byPosition()).hasSize(16);
        assertThat(outcome.elapsed()).isLessThan(Duration.ofSeconds(3));
    }

    @Test
    void aRestartedProcessorRecallsItsDecision() {
        var run = KIT.start(scenario("early", 3)).settle().inject(Faults.restart(1));

        Object value = run.expectCompleted().outcome().result().value();

        assertThat(run.outputs(1)).endsWith(new Stance.Decided(value), new Stance.Recalled(value));
    }

    @Test
    void aMinorityWaitsUntilThePartitionHeals() {
        var run = KIT.start(scenario("early", 5).plus(List.of(Faults.partition(0, 1))));

        run.awaitOutput(Stance.Decided.class, decided -> true);
        assertThat(run.outputs(0)).noneMatch(Stance.Decided.class::isInstance);

        assertThat(run.healAll().expectCompleted().outcome().result().byPosition())
                .hasSize(5);
    }

    @Test
    void usersWriteTheirOwnMutations() {
        var algorithm = consensus("tree-consensus", position -> new Tree());

        Outcome<Decisions> outcome =
                KIT.start(algorithm, complete(31)).expectCompleted().outcome();

        assertThat(outcome.elapsed()).as("no tick was needed").isLessThan(Duration.ofMillis(100));
    }

    @Test
    void anInputSwitchesTheMutationInMidRun() {
        Scenario<Decisions> mute = Scenario.of(consensus("mute", position -> new Mute()), complete(3));
        assertThat(Simulator.run(mute).status()).isEqualTo(Status.INCOMPLETE);

        var run = KIT.start(mute);
        run.awaitOutput(Stance.Proposed.class, proposed -> true);
        IntStream.range(0, 3).forEach(position -> run.give(position, new Mutate(Mutation.ring())));

        run.expectCompleted();
    }

    @Test
    void theJudgeCatchesAnAlteredValue() {
        Fault invented = Faults.alter(
                Links.oneWay(0, 1), Ballot.Vote.class, vote -> new Ballot.Vote<>(0, 1, IntSet.of(0), true, 99L));
        Fault other = Faults.alter(
                Links.oneWay(0, 1), Ballot.Vote.class, vote -> new Ballot.Vote<>(0, 1, IntSet.of(0), true, 2L));
        Scenario<Decisions> three = Scenario.of(
                Network.of(consensus(), complete(3)).withIds(1, 2, 3).withSeed(1));

        KIT.start(three.plus(List.of(invented, Faults.cut(0, 2)))).expectViolated(DecisionTask.VALIDITY);
        KIT.start(three.plus(List.of(other))).expectViolated(DecisionTask.AGREEMENT);
    }

    @ParameterizedTest
    @CsvSource({
        "mutation, gosip, did you mean 'gossip'?",
        "mutation, ring/, unknown mutation ''",
        "tick, 0, the tick must be longer than zero",
        "timeout, 150ms, at least two ticks",
        "rounds, 0, rounds must be at least 1"
    })
    void refusesBadSettings(String key, String value, String refusal) {
        assertThatThrownBy(() -> Simulator.run(Scenario.of(consensus().with(key, value), complete(3))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(refusal);
    }

    private static Scenario<Decisions> scenario(String mutation, int n) {
        return Scenario.of(consensus().with("mutation", mutation), complete(n)).withSeed(1);
    }

    private static Traffic traffic(String mutation, int n) {
        return KIT.start(scenario(mutation, n)).expectCompleted().outcome().traffic();
    }
}
