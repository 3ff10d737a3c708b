package dev.hustings.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.Specimens;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Verb;
import dev.hustings.network.Initiators;
import dev.hustings.outcome.Status;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FuzzerTest {
    @Test
    void passesACorrectProtocolUnderEveryFaultThatItTolerates() {
        Fuzzer<ElectionResult> fuzzer =
                Fuzzer.of(Scenario.of(Specimens.correct(), Topology.ring(7)).withSeed(1));

        var report = fuzzer.run(500);

        assertThat(report.status()).isEqualTo(Status.COMPLETED);
        assertThat(report.excused()).isZero();
        List<Scenario<ElectionResult>> drawn = LongStream.range(0, 500)
                .mapToObj(run -> fuzzer.trial(run).scenario())
                .toList();
        assertThat(drawn.stream()
                        .flatMap(scenario -> scenario.faults().stream())
                        .map(Fault::verb)
                        .distinct())
                .containsExactlyInAnyOrder(Verb.HOLD, Verb.DELAY, Verb.PAUSE);
        assertThat(drawn).anyMatch(scenario -> !scenario.network().initiators().equals(Initiators.ALL));
    }

    @Test
    void shrinksAFailureOnALargeRingToAFewStepsThatRepeat() {
        var failure = Fuzzer.of(
                        Scenario.of(Specimens.hasty(), Topology.ring(40)).withSeed(1))
                .run(100)
                .failure()
                .orElseThrow();

        assertThat(failure.trial().scenario().network().topology().size()).isLessThanOrEqualTo(4);
        assertThat(failure.trial().scenario().faults()).isEmpty();
        assertThat(failure.trace().orElseThrow().stepCount()).isLessThanOrEqualTo(5);
        assertThat(failure.trial().run().diagnosis())
                .isEqualTo(failure.outcome().diagnosis());
    }

    @Test
    void demandsProgressWhereTheAssumptionsHeld() {
        assertThat(Fuzzer.of(Scenario.of(Specimens.forgetful(), Topology.ring(6))
                                .withSeed(1))
                        .run(100)
                        .status())
                .isEqualTo(Status.STALLED);
    }

    @Test
    void excusesAStallUnderFaultsThatAreNotTolerated() {
        var report = Fuzzer.of(
                        Scenario.of(Specimens.correct(), Topology.ring(6)).withSeed(1))
                .alsoDrawing(FaultKind.LOSS, FaultKind.CUT)
                .run(200);

        assertThat(report.status()).isEqualTo(Status.COMPLETED);
        assertThat(report.excused()).isPositive();
    }

    @Test
    void exposesAClaimOfToleranceThatIsFalse() {
        var vain = Specimens.election("vain")
                .tolerates("loss", known -> Tolerance.any(FaultKind.LOSS))
                .build(Specimens.following(Specimens.LARGEST_WINS));

        var failure = Fuzzer.of(Scenario.of(vain, Topology.ring(9)).withSeed(1))
                .run(500)
                .failure()
                .orElseThrow();

        assertThat(failure.trial().scenario().faults()).extracting(Fault::verb).containsExactly(Verb.LOSE);
    }

    @Test
    void theSeedFixesTheReport() {
        var fuzzer = Fuzzer.of(Scenario.of(Specimens.hasty(), Topology.ring(9)).withSeed(5));

        assertThat(fuzzer.run(200).toString()).isEqualTo(fuzzer.run(200).toString());
    }
}
