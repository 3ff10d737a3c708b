package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.decision.Stance;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Topology;
import dev.hustings.views.AtomicCommit.Decision;
import dev.hustings.views.AtomicCommit.Vote;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicCommitTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.simulated();

    private static final Topology THREE = Topology.complete(3);

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 12})
    void allCommitIfAllVoteYesAndNothingFails(int size) {
        for (int seed = 0; seed < 30; seed++) {
            var network = Network.of(Views.atomicCommit(), Topology.complete(size))
                    .withInitiators(Initiators.random(1 + seed % size))
                    .withSeed(seed);

            var outcome = Simulator.run(Scenario.of(network), Scheduler.Order.RANDOM);

            assertThat(decisions(outcome)).hasSize(size).containsOnly(Decision.COMMIT);
        }
    }

    @Test
    void oneNoAbortsAll() {
        var outcome = KIT.start(Views.atomicCommit().with("no", 1), THREE).outcome();

        assertThat(decisions(outcome)).hasSize(3).containsOnly(Decision.ABORT);
    }

    @Test
    void aCrashBeforeVotingAbortsTheRest() {
        var outcome = KIT.start(Views.atomicCommit(), THREE, Faults.crash(2)).outcome();

        assertThat(decisions(outcome)).containsExactly(Decision.ABORT, Decision.ABORT);
    }

    @Test
    void aLateVoteIsWaitedFor() {
        var simulation = new Simulation<>(
                Scenario.of(Views.atomicCommit().with("votes", "input"), THREE).withSeed(1),
                Latency.LAN,
                Observer.NONE);
        simulation.give(0, Vote.YES);
        simulation.give(1, Vote.YES);
        while (simulation.traffic().heartbeats() < 300) {
            assertThat(simulation.step()).isTrue();
        }

        simulation.give(2, Vote.YES);

        assertThat(decisions(simulation.finish())).hasSize(3).containsOnly(Decision.COMMIT);
    }

    @Test
    void aParticipantCutOffAfterVotingBlocksAndThenCommitsWithTheRest() {
        var cut = Faults.partition(2).afterMessages(2, StrongMessage.Yes.class).lasting(Duration.ofSeconds(5));
        var run = KIT.start(Views.atomicCommit(), THREE, cut);

        assertThat(decisions(run.outcome())).hasSize(3).containsOnly(Decision.COMMIT);
        assertThat(run.outputs(2)).hasAtLeastOneElementOfType(GroupEvent.Blocked.class);
    }

    @Test
    void theSurvivorOfAPairCanBeBlockedForGood() {
        var crash = Faults.crash(0).afterMessages(1, StrongMessage.Prepare.class);

        var outcome =
                KIT.start(Views.atomicCommit(), Topology.complete(2), crash).outcome();

        assertThat(decisions(outcome)).isEmpty();
        assertThat(outcome.result().group().blocked()).containsExactly(Member.first(1));
    }

    @Test
    void theJudgeCatchesACommitWithoutEveryYes() {
        var judge = new AtomicCommit().judge(new Setup<>(Network.of(Views.atomicCommit(), THREE), List.of()).lineup());
        judge.observe(0, new Stance.Proposed(Vote.YES));
        judge.observe(1, new Stance.Proposed(Vote.YES));

        assertThat(judge.observe(0, new Stance.Decided(Decision.COMMIT)).map(Violation::property))
                .contains(AtomicCommit.UNANIMITY);
    }

    private static Collection<Object> decisions(Outcome<CommitResult> outcome) {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        return outcome.result().decisions().byPosition().values();
    }
}
