package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.decision.Stance;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.layers.Application;
import dev.hustings.layers.Hosted;
import dev.hustings.layers.IntSet;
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
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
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

    @Test
    void theJudgeCatchesAProtocolThatAlwaysAborts() {
        var timid = variant(Views.Membership.STRONG, AlwaysAborts::new);

        KIT.start(timid, THREE).expectViolated(AtomicCommit.NON_TRIVIALITY);
    }

    @Test
    void aFalseSuspicionIsAReasonToAbort() {
        var suspicion = Faults.suspect(Links.all()).lasting(Duration.ofSeconds(3));

        var run = KIT.start(Views.atomicCommit().with("votes", "input"), THREE, suspicion);

        assertThat(decisions(run.outcome())).hasSize(3).containsOnly(Decision.ABORT);
        assertThat(run.outputs(0)).containsOnlyOnce(new AtomicCommit.Suspected());
    }

    @Test
    void theViewsBeneathAreHeldToTheStrongProperties() {
        var impostor = variant(Views.Membership.QUASI, reduction -> reduction);

        assertThat(LongStream.range(0, 400)
                        .mapToObj(seed ->
                                Storm.draw(impostor, seed).run().diagnosis().violation())
                        .flatMap(Optional::stream)
                        .map(Violation::property))
                .contains("VSC7");
    }

    @Test
    void aRunWaitsForAPromisedViewAndBreaksAPropertyIfItIsSkipped() {
        var judge = new Setup<>(Network.of(Views.atomicCommit(), THREE), List.of()).newJudge();
        List<Member> all = List.of(Member.first(0), Member.first(1), Member.first(2));
        for (Member member : all) {
            judge.observe(member.position(), new GroupEvent.Installed(member, View.initial(all), List.of()));
            judge.observe(member.position(), new Stance.Proposed(Vote.NO));
            judge.observe(member.position(), new Stance.Decided(Decision.ABORT));
        }
        var next = new View(new ViewId(all.get(0), 1, 0), all);
        judge.observe(0, new GroupEvent.Installed(all.get(0), next, List.of()));
        judge.observe(1, new GroupEvent.Installed(all.get(1), next, List.of()));
        assertThat(judge.waiting(position -> false)).containsExactly(2);

        var alone = new View(new ViewId(all.get(2), 1, 0), List.of(all.get(2)));
        judge.observe(2, new GroupEvent.Installed(all.get(2), alone, List.of()));

        assertThat(judge.conclude(position -> false).orElseThrow().property()).isIn("4.1c", "C4.1");
    }

    @Test
    void aRunWithTicksOffIsToldThatToleranceNeedsThem() {
        var setup = new Setup<>(Network.of(Views.atomicCommit().forChecking(), THREE), List.of());

        assertThat(setup.brokenAssumptions(Map.of(FaultKind.SUSPICION, 1)))
                .singleElement()
                .asString()
                .contains("only with ticks=on");
    }

    /** Votes yes like the reduction, and then ignores the votes. */
    private record AlwaysAborts(CommitReduction real)
            implements Application<CommitReduction.State, GroupEvent, Object> {
        @Override
        public CommitReduction.State start(Context<Object> group) {
            return real.start(group);
        }

        @Override
        public CommitReduction.State on(CommitReduction.State state, GroupEvent event, Context<Object> group) {
            var forgetful = new CommitReduction.State(IntSet.EMPTY, true, false, state.over());
            return real.on(event instanceof GroupEvent.Installed ? forgetful : state, event, group);
        }
    }

    /** Judged as {@code atomic-commit} is, whatever it runs. */
    private static Algorithm<CommitResult> variant(
            Views.Membership views,
            Function<CommitReduction, Application<CommitReduction.State, GroupEvent, Object>> participant) {
        Algorithm<CommitResult> real = Views.atomicCommit();
        return new Algorithm<>(
                real.name(),
                real.source(),
                real.problem(),
                real.task(),
                real.servers(),
                real.assumptions(),
                real.bound(),
                real.options(),
                real.settings(),
                real.checkSettings(),
                known -> {
                    GroupSettings settings = GroupSettings.from(known);
                    var application = participant.apply(CommitReduction.from(known, settings));
                    return Views.watched(new Hosted<>(views.apply(settings), application), known);
                });
    }

    private static Collection<Object> decisions(Outcome<CommitResult> outcome) {
        assertThat(outcome.status()).as("%s", outcome).isEqualTo(Status.COMPLETED);
        return outcome.result().decisions().byPosition().values();
    }
}
