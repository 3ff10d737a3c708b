package dev.hustings.supervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Pipe;
import dev.hustings.RollCall;
import dev.hustings.Specimens;
import dev.hustings.election.Election;
import dev.hustings.election.Leader;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.testkit.TestRun;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.Done;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.pattern.StatusReply;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FaultSupervisorTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final ActorTestKit PEKKO = ActorTestKit.create();

    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.onActors(PEKKO).withoutSteps();

    @AfterAll
    static void shutDown() {
        PEKKO.shutdownTestKit();
    }

    @Test
    void aLinkStaysFifoWhileItIsCutHeldAndHealedUnderLoad() {
        TestRun<Pipe.Log> run = KIT.start(Pipe.sending(0));
        List<Fault> changes = List.of(
                Faults.hold(Links.all()),
                Faults.release(Links.all()),
                Faults.cut(0, 1),
                Faults.heal(Links.all()),
                Faults.hold(Links.all()),
                Faults.cut(0, 1),
                Faults.heal(Links.all()),
                Faults.delay(Links.all(), Duration.ofMillis(1)),
                Faults.heal(Links.all()));
        for (int round = 0; round < 20; round++) {
            for (Fault change : changes) {
                run.give(0, new Pipe.Pump(2000)).inject(change);
            }
        }
        run.settle().cut(0, 1).give(0, new Pipe.Pump(5));

        Outcome<Pipe.Log> outcome = run.expectCompleted()
                .withMessages(360_005)
                .withNothingInFlight()
                .outcome();

        List<Integer> received = outcome.result().received();
        assertThat(received).isNotEmpty();
        assertThat(IntStream.range(1, received.size()).filter(i -> received.get(i) <= received.get(i - 1)))
                .isEmpty();
        assertThat(outcome.traffic().lost()).isGreaterThanOrEqualTo(5).isEqualTo(360_005 - received.size());
    }

    @Test
    void nothingSentAfterAnAcknowledgedCutArrivesAndHealingLeavesNoTrace() {
        TestRun<Pipe.Log> run = KIT.start(Pipe.sending(0));

        run.cut(0, 1).give(0, new Pipe.Pump(3)).settle().heal(0, 1).give(0, new Pipe.Pump(2));

        assertThat(run.outcome().result().received()).containsExactly(4, 5);
    }

    @Test
    void everyMessageIsDeliveredLostOrHeld() {
        TestRun<Pipe.Log> run = KIT.start(Pipe.sending(1)).settle();
        run.cut(0, 1)
                .give(0, new Pipe.Pump(2))
                .settle()
                .heal(0, 1)
                .hold(0, 1)
                .give(0, new Pipe.Pump(4))
                .settle();

        assertThat(run.traffic())
                .extracting(Traffic::messages, Traffic::delivered, Traffic::lost, Traffic::held)
                .containsExactly(7L, 1L, 2L, 4L);
        assertThat(run.release(0, 1).outcome().result().received()).containsExactly(1, 4, 5, 6, 7);
    }

    @Test
    void aLinksDepthCanBeRead() {
        var supervisor =
                PEKKO.spawn(FaultSupervisor.open(Pipe.sending(6, Faults.pause(1)), Observer.NONE, outcome -> {}));
        TestProbe<Done> rest = PEKKO.createTestProbe();
        TestProbe<StatusReply<FaultSupervisor.LinkStatus>> status = PEKKO.createTestProbe();
        supervisor.tell(new FaultSupervisor.AwaitRest(rest.ref()));
        rest.receiveMessage(PATIENCE);

        supervisor.tell(new FaultSupervisor.Inspect(0, 1, status.ref()));

        assertThat(status.receiveMessage(PATIENCE).getValue())
                .isEqualTo(new FaultSupervisor.LinkStatus(false, false, 0, 6));
    }

    @Test
    void aCommandForALinkThatDoesNotExistIsRefusedAndTheRunGoesOn() {
        var run = KIT.start(Specimens.correct(), Topology.ring(5));

        assertThatThrownBy(() -> run.cut(0, 2))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no link 0-2");
        run.expectLeader(5);
    }

    @Test
    void aProtocolThatElectsTwiceIsViolated() {
        var network = Network.of(Specimens.hasty(), Topology.ring(4)).withIds(3, 1, 4, 2);

        KIT.start(Scenario.of(network, Faults.cut(1, 2), Faults.cut(3, 0))).expectViolated(Election.UNIQUENESS);
    }

    @Test
    void aProtocolThatThrowsFailsTheRunWithItsCause() {
        var outcome = KIT.start(Specimens.throwing(), Topology.ring(100))
                .expectViolated(Violation.NO_EXCEPTION)
                .outcome();

        assertThat(outcome.diagnosis().cause().orElseThrow())
                .isInstanceOf(ArithmeticException.class)
                .hasMessage("planted");
    }

    @Test
    void aProtocolThatExceedsItsBoundIsViolated() {
        var boastful = Specimens.election("boastful")
                .bound("n", (known, lineup) -> known.size())
                .build(Specimens.following(Specimens.LARGEST_WINS));

        KIT.start(boastful, Topology.ring(5)).expectViolated(Violation.MESSAGE_BOUND);
    }

    @Test
    void aProtocolThatNeverEndsIsIncompleteAtItsHorizon() {
        var network =
                Network.of(Specimens.restless(), Topology.ring(3)).withHorizon(Horizon.DEFAULT.withMessages(10_000));

        Outcome<?> outcome = KIT.start(Scenario.of(network)).outcome();

        assertThat(outcome.status()).isEqualTo(Status.INCOMPLETE);
        assertThat(outcome.diagnosis().details())
                .contains("the run reached its horizon of 10,000 messages;"
                        + " if it needs more, raise --max-messages (in Java, Network.withHorizon)");
    }

    @Test
    void anOpenRunThatIsCutShortReportsOnceAndRefusesInput() {
        var network = Network.of(Specimens.restless(), Topology.ring(3)).withHorizon(Horizon.DEFAULT.withMessages(100));
        TestProbe<Outcome<?>> outcomes = PEKKO.createTestProbe();
        TestProbe<StatusReply<Done>> replies = PEKKO.createTestProbe();
        var supervisor = PEKKO.spawn(FaultSupervisor.open(Scenario.of(network), Observer.NONE, outcomes.ref()::tell));

        assertThat(outcomes.receiveMessage(PATIENCE).status()).isEqualTo(Status.INCOMPLETE);

        supervisor.tell(new FaultSupervisor.Give(0, new Pipe.Pump(1), replies.ref()));
        assertThat(replies.receiveMessage(PATIENCE).getError())
                .hasMessageStartingWith(
                        "the run has halted, and takes no more inputs or faults: the run reached its horizon");
        supervisor.tell(new FaultSupervisor.Finish());
        replies.expectTerminated(supervisor, PATIENCE);
        outcomes.expectNoMessage(Duration.ZERO);
    }

    @Test
    void theTestKitCanStillAskAfterARunThatWasCutShort() {
        var network = Network.of(Specimens.restless(), Topology.ring(3)).withHorizon(Horizon.DEFAULT.withMessages(100));

        var run = KIT.start(Scenario.of(network)).settle().settle();

        assertThat(run.traffic()).isEqualTo(run.outcome().traffic());
        assertThat(run.outcome().status()).isEqualTo(Status.INCOMPLETE);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRunThatHasHaltedRefusesFaultsAndInputsOnEitherEngine(boolean simulated) {
        var network = Network.of(Specimens.restless(), Topology.ring(3)).withHorizon(Horizon.DEFAULT.withMessages(100));
        var run = (simulated ? HustingsTestKit.simulated() : KIT)
                .start(Scenario.of(network))
                .settle();

        assertThatThrownBy(() -> run.cut(0, 1)).hasMessageStartingWith("the run has halted");
        assertThatThrownBy(() -> run.give(0, new Pipe.Pump(1))).hasMessageStartingWith("the run has halted");
    }

    @Test
    void aRunWhoseGoalIsMetAtItsLastFaultDoesNotWaitForItsTimers() {
        var network = Network.of(RollCall.sleepers(), Topology.ring(3)).withHorizon(Horizon.NEVER);
        TestProbe<Outcome<Pipe.Log>> outcomes = PEKKO.createTestProbe();

        PEKKO.spawn(FaultSupervisor.create(
                Scenario.of(network, Faults.cut(0, 1).at(Duration.ofMillis(200))), outcomes.ref()));

        assertThat(outcomes.receiveMessage(PATIENCE).status()).isEqualTo(Status.COMPLETED);
    }

    @Test
    void anErrorInAnObserverEndsTheRunWithItsCause() {
        var planted = new AssertionError("planted");
        TestProbe<Outcome<?>> outcomes = PEKKO.createTestProbe();
        Observer failing = Observer.tracing(entry -> {
            throw planted;
        });

        PEKKO.spawn(FaultSupervisor.open(Pipe.sending(1), failing, outcomes.ref()::tell))
                .tell(new FaultSupervisor.Finish());

        assertThat(outcomes.receiveMessage(PATIENCE).diagnosis().cause()).containsSame(planted);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aProtocolThatThrowsOnAMessageThatCannotBeDescribedFailsTheRunOnEitherEngine(boolean simulated) {
        record Unspeakable() {
            @Override
            public String toString() {
                throw new ArithmeticException("planted");
            }
        }
        var quoting = RollCall.named("quoting").build(new Protocol<String, Unspeakable, Object>() {
            @Override
            public String start(Self self, Effects<Unspeakable, Object> effects) {
                effects.send(Ring.NEXT, new Unspeakable());
                return "";
            }

            @Override
            public String receive(String state, Port from, Unspeakable message, Effects<Unspeakable, Object> effects) {
                return message.toString();
            }
        });

        var outcome = (simulated ? HustingsTestKit.simulated().withoutSteps() : KIT)
                .start(quoting, Topology.ring(3))
                .expectViolated(Violation.NO_EXCEPTION)
                .outcome();

        assertThat(outcome.diagnosis().cause().orElseThrow()).hasMessage("planted");
    }

    @Test
    void aHeapThatRunsOutInsideAnotherErrorIsNotTheProtocolsFault() {
        var unlucky = Specimens.election("unlucky").build(Specimens.following((own, claim, effects) -> {
            throw new BootstrapMethodError(new OutOfMemoryError());
        }));

        assertThat(KIT.start(unlucky, Topology.ring(3)).outcome().status()).isEqualTo(Status.INCOMPLETE);
    }

    @Test
    void aProcessorCannotLearnWhatItWasNotGranted() {
        var nosy = Specimens.election("nosy")
                .build(Specimens.following((own, claim, effects) ->
                        effects.output(new Leader(effects.self().neighbourId(Ring.NEXT)))));

        var outcome = KIT.start(nosy, Topology.ring(3))
                .expectViolated(Violation.NO_EXCEPTION)
                .outcome();

        assertThat(outcome.diagnosis().cause().orElseThrow()).hasMessageContaining("was not granted NEIGHBOUR_IDS");
    }
}
