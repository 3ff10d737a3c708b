package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Status;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import org.junit.jupiter.api.Test;

class ReadmeTest {
    @Test
    void oneScenarioRunsOnActorsInTheSimulatorAndUnderTheChecker() {
        // A ring of five, one of whose links silently loses everything.
        var scenario = Scenario.of(Rings.r1(), Topology.ring(5), Faults.deadLink(3, 4));

        var onActors = FaultSupervisor.run(scenario);
        var fromSeed = Simulator.run(scenario.withSeed(42));
        var everySchedule = Checker.of(scenario).run();

        assertThat(onActors.result().informed()).isEqualTo(5);
        assertThat(fromSeed.status()).isEqualTo(Status.COMPLETED);
        assertThat(everySchedule.kind()).isEqualTo(Verdict.Kind.VERIFIED);
    }
}
