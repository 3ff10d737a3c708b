package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Network;
import dev.hustings.ring.Rings;
import dev.hustings.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two ways in which the thesis's rings elect twice. */
class TwoLeadersTest {
    @Test
    void dgAsPrintedElectsThreeAndFourWhereTheCorrectedOneElectsFour() {
        var printed = Network.of(PrintedDg.ALGORITHM, Topology.ring(5)).withIds(1, 4, 2, 5, 3);

        assertThat(leadersFoundIn(Scenario.of(printed))).containsExactly(3L, 4L);
        assertThat(Checker.of(Scenario.of(printed.withAlgorithm(Rings.dg())))
                        .run()
                        .kind())
                .isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void r1WithBoundsTooLooseElectsTwiceAsTheorem561Says() {
        var network =
                Network.of(Rings.r1(2, 4), Topology.ring(4)).withIds(1, 2, 3, 4).force();

        assertThat(leadersFoundIn(Scenario.of(network, Faults.deadLink(3, 0)))).containsExactly(2L, 4L);
    }

    private static List<Long> leadersFoundIn(Scenario<ElectionResult> scenario) {
        return Checker.of(scenario)
                .run()
                .counterexample()
                .orElseThrow()
                .replay()
                .result()
                .leaders();
    }
}
