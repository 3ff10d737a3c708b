package dev.hustings.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.hustings.Specimens;
import dev.hustings.election.Leader;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Status;
import dev.hustings.replay.TraceReader;
import dev.hustings.topology.Topology;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TestRunTest {
    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors();

    @RegisterExtension
    static final HustingsTestKit SIMULATOR = HustingsTestKit.simulated();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aTestSteersARunAlikeOnEitherEngine(boolean onActors) {
        var run = (onActors ? ACTORS : SIMULATOR)
                .start(Specimens.correct(), Topology.ring(6), Faults.hold(Links.between(2, 3)));

        assertThat(run.settle().traffic().held()).isPositive();
        assertThat(run.outputs(0)).isEmpty();
        run.cut(4, 5).heal(4, 5).release(2, 3);

        assertThat(run.awaitOutput(Leader.class, leader -> true)).isEqualTo(new Leader(6));
        run.expectLeader(6).knownToAll().withinMessageBound().withNothingInFlight();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFailurePrintsItsSeedItsStepsAndATraceThatReplays(boolean onActors) throws IOException {
        var scenario = Scenario.of(Specimens.correct(), Topology.ring(3), Faults.deadLink(0, 1))
                .withSeed(42);
        var run = (onActors ? ACTORS : SIMULATOR).start(scenario);

        String message =
                assertThrows(AssertionError.class, run::expectOneLeader).getMessage();

        assertThat(message).contains("expected the run to be completed (seed 42)", "stalled", "1. processor", "(lost)");
        Path trace = Path.of(message.substring(message.lastIndexOf(" is in ") + 7));
        assertThat(TraceReader.replay(trace, Specimens.correct()).status()).isEqualTo(Status.STALLED);
        Files.delete(trace);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theSeedPropertyOverridesBothTheDefaultSeedAndAScenariosOwn(boolean onActors) {
        var kit = onActors ? ACTORS : SIMULATOR;
        var scenario = Scenario.of(Specimens.correct(), Topology.ring(3)).withSeed(42);
        Supplier<List<Long>> seeds =
                () -> Stream.of(kit.start(Specimens.correct(), Topology.ring(3)), kit.start(scenario))
                        .map(run -> run.outcome().network().seed())
                        .toList();

        assertThat(withSeedProperty(null, seeds)).containsExactly(1L, 42L);
        assertThat(withSeedProperty("7", seeds)).containsExactly(7L, 7L);
        assertThatThrownBy(() -> withSeedProperty("seven", seeds))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("hustings.seed");
    }

    @Test
    void aFailureOfARunTooLongToKeepShowsItsLastStepsAndSaysWhyThereIsNoTrace() {
        var run = SIMULATOR.start(Specimens.correct(), Topology.ring(20_000));

        assertThatThrownBy(run::expectStalled).hasMessageContainingAll(". processor", "the run is too long to keep");
    }

    @Test
    void eachExpectationCanFail() {
        var run = HustingsTestKit.simulated().withoutSteps().start(Specimens.correct(), Topology.ring(3));

        assertThatThrownBy(() -> run.expectLeader(2)).hasMessageContaining("the leader to be 2");
        assertThatThrownBy(run::expectStalled).hasMessageContaining("the run to be stalled");
        assertThatThrownBy(() -> run.expectCompleted().withMessages(1)).hasMessageContaining("expected 1 message");
        assertThatThrownBy(() -> run.awaitOutput(Leader.class, leader -> leader.id() == 1))
                .hasMessageContaining("an output of type Leader");
    }

    private static <T> T withSeedProperty(String seed, Supplier<T> work) {
        Properties usual = System.getProperties();
        var changed = (Properties) usual.clone();
        changed.compute("hustings.seed", (key, old) -> seed);
        System.setProperties(changed);
        try {
            return work.get();
        } finally {
            System.setProperties(usual);
        }
    }
}
