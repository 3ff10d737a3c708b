package dev.hustings.actors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.Pipe;
import dev.hustings.RollCall;
import dev.hustings.Specimens;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import java.time.Duration;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The runtime as a guest in someone else's actor system. */
class RunTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final ActorTestKit pekko = ActorTestKit.create();
    private final TestProbe<Outcome<ElectionResult>> outcomes = pekko.createTestProbe();

    @AfterEach
    void shutDown() {
        pekko.shutdownTestKit();
    }

    @Test
    void afterAThousandElectionsNoActorIsLeft() {
        for (int batch = 0; batch < 10; batch++) {
            for (int i = 0; i < 100; i++) {
                var network = Network.of(Specimens.correct(), Topology.ring(8)).withSeed(100L * batch + i);
                if (i % 2 == 0) {
                    pekko.spawn(Run.create(network, outcomes.ref()));
                } else {
                    pekko.spawn(FaultSupervisor.create(Scenario.of(network), outcomes.ref()));
                }
            }
            assertThat(outcomes.receiveSeveralMessages(100, PATIENCE))
                    .allMatch(
                            outcome -> outcome.isCompleted() && outcome.result().leader() == 8);
        }

        awaitNoProcessors();
        assertThat(pekko.system().getWhenTerminated().toCompletableFuture()).isNotDone();
    }

    @Test
    void aStoppedRunReportsItselfIncompleteAndTakesItsProcessorsAlong() {
        var endless = Network.of(Specimens.restless(), Topology.ring(300)).withHorizon(Horizon.NEVER);
        ActorRef<Run.Command> run = pekko.spawn(Run.create(endless, outcomes.ref()));
        outcomes.awaitAssert(
                PATIENCE,
                () -> assertThat(pekko.system().printTree().lines())
                        .filteredOn(line -> line.matches(".*-> \\d+ .*"))
                        .hasSize(300));

        run.tell(new Run.Stop());

        assertThat(outcomes.receiveMessage(PATIENCE).status()).isEqualTo(Status.INCOMPLETE);
        awaitNoProcessors();
    }

    @Test
    void everyProcessorStartsThoughItsEldersStayBusy() {
        TestProbe<Outcome<Pipe.Log>> answered = pekko.createTestProbe();

        pekko.spawn(Run.create(Network.of(RollCall.sleepers(), Topology.ring(3001)), answered.ref()));

        assertThat(answered.receiveMessage(PATIENCE).status()).isEqualTo(Status.COMPLETED);
        awaitNoProcessors();
    }

    @Test
    void aSizeThatCannotFitTheHeapIsRefusedBeforeAnythingIsAllocated() {
        assertThatThrownBy(() ->
                        Run.create(Network.of(Specimens.correct(), Topology.ring(Topology.MAX_SIZE)), outcomes.ref()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("raise -Xmx");
    }

    private void awaitNoProcessors() {
        outcomes.awaitAssert(
                PATIENCE, () -> assertThat(pekko.system().printTree()).doesNotContain("processors-", "-> $"));
    }
}
