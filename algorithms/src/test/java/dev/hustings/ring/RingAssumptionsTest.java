package dev.hustings.ring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.actors.Run;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Network;
import dev.hustings.outcome.Diagnosis;
import dev.hustings.outcome.Status;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What happens at, and past, the edge of the ring algorithms' assumptions. */
class RingAssumptionsTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.onActors();

    @Test
    void changRobertsWithADeadLinkStallsAndNamesTheAssumption() {
        Diagnosis diagnosis = KIT.start(Rings.changRoberts(), Topology.ring(6), Faults.deadLink(2, 3))
                .expectStalled()
                .withNothingInFlight()
                .outcome()
                .diagnosis();

        assertThat(diagnosis.brokenAssumptions())
                .containsExactly("chang-roberts tolerates no faults, but this run has dead links");
        assertThat(diagnosis.details())
                .anyMatch(line -> line.matches("processor 3 .* waits for Claim\\[id=6], lost on link 2-3"));
    }

    @Test
    void r1WithTwoDeadLinksSaysThatItToleratesOne() {
        var run = KIT.start(Rings.r1(), Topology.ring(8), Faults.deadLink(0, 1), Faults.deadLink(4, 5));

        assertThat(run.expectStalled().outcome().diagnosis().brokenAssumptions())
                .containsExactly("r1 tolerates one silently dead link, but this run has 2 dead links");
    }

    @Test
    void r1RefusesBoundsThatAreTooLooseWithTheTheorem() {
        assertThatThrownBy(() -> KIT.start(Rings.r1(4, 8), Topology.ring(8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("lower > upper/2", "Theorem 5.6.1");
    }

    @ParameterizedTest
    @CsvSource({"9, 10", "5, 7"})
    void boundsThatExcludeTheTrueSizeAreRefused(int lower, int upper) {
        for (var algorithm : List.of(Rings.r1(lower, upper), Rings.r2(lower).with("upper", upper))) {
            assertThatThrownBy(() -> Run.toEnd(Network.of(algorithm, Topology.ring(8))))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageContaining("exclude the true size, 8");
        }
    }

    @Test
    void aForcedRunGoesAheadAndReportsWhatItIgnored() {
        var run = KIT.start(
                Scenario.of(Network.of(Rings.r1(5, 10), Topology.ring(5)).force()));

        assertThat(run.expectOneLeader().outcome().diagnosis().brokenAssumptions())
                .singleElement()
                .asString()
                .contains("Theorem 5.6.1");
    }

    @Test
    void idsSpanAllSixtyFourBits() {
        var network = Network.of(Rings.peterson(), Topology.ring(4)).withIds(0, Long.MIN_VALUE, Long.MAX_VALUE, -1);

        KIT.start(Scenario.of(network)).expectLeader(Long.MAX_VALUE).knownToAll();
    }

    @ParameterizedTest
    @CsvSource({"9, 17", "12, 17", "17, 17", "33, 64", "40, 64"})
    void r1ElectsKnowingOnlyBounds(int lower, int size) {
        var report = Fuzzer.of(Scenario.of(Rings.r1(lower, 2 * lower - 1), Topology.unorientedRing(size))
                        .withSeed(1))
                .run(150);

        assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
    }

    @ParameterizedTest
    @CsvSource({"1, 11", "2, 11", "8, 20", "19, 20"})
    void r2ElectsKnowingOnlyALowerBound(int lower, int size) {
        var report = Fuzzer.of(Scenario.of(Rings.r2(lower), Topology.unorientedRing(size))
                        .withSeed(1))
                .run(150);

        assertThat(report.status()).as("%s", report).isEqualTo(Status.COMPLETED);
    }
}
