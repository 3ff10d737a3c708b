package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.ConfigFactory;
import dev.hustings.algorithm.Registry;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.files.ScenarioReader;
import dev.hustings.mesh.Meshes;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Theorem 6.5.1 of Yi's thesis, as {@code scenarios/four-leaders.conf} tells it. */
class FourLeadersTest {
    private static final Path FILE = Path.of("scenarios", "four-leaders.conf");

    @ParameterizedTest
    @ValueSource(strings = {"sim", "actors"})
    void fourTilesWithSlowLinksBetweenThemElectFourLeaders(String engine) {
        Outcome<?> outcome = runWith("engine = " + engine);

        assertThat(outcome.status()).isEqualTo(Status.VIOLATED);
        assertThat(leaders(outcome)).hasSize(4);
        assertThat(outcome.deadLinks()).hasSize(8);
        assertThat(outcome.traffic().held())
                .as("the slow links deliver in the end")
                .isZero();
    }

    @Test
    void theSameProcessorsWithTheSameTElectOnceOnATileAlone() {
        var tile = Topology.mesh(2);
        var network = Network.of(Meshes.m2(8).with("side", 2), tile).force().withIds(1, 2, 5, 6);

        var outcome =
                Simulator.run(Scenario.of(network.withSeed(1), Faults.dead(Links.parse("1-0,3-2,2-0,3-1", tile))));

        assertThat(outcome.status()).isEqualTo(Status.COMPLETED);
        assertThat(outcome.result().informed()).isEqualTo(4);
    }

    @Test
    void m2ThatMustMeasureTheSideElectsNobody() {
        var reader = new ScenarioReader(Registry.installed());

        Outcome<?> outcome = reader.read(List.of(ScenarioReader.load(FILE).withoutPath("set.side")))
                .run();

        assertThat(outcome.status()).isEqualTo(Status.STALLED);
        assertThat(leaders(outcome)).isEmpty();
    }

    private static Outcome<?> runWith(String keys) {
        return new ScenarioReader(Registry.installed())
                .read(List.of(ScenarioReader.load(FILE), ConfigFactory.parseString(keys)))
                .run();
    }

    private static List<Long> leaders(Outcome<?> outcome) {
        return ((ElectionResult) outcome.result()).leaders();
    }
}
