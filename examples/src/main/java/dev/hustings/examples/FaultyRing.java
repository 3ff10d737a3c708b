package dev.hustings.examples;

import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.ring.Rings;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Elects a leader on real actors, over a ring with a link that silently loses everything. */
public final class FaultyRing {
    private static final Logger LOG = LoggerFactory.getLogger(FaultyRing.class);

    private FaultyRing() {}

    public static void main(String[] args) {
        var scenario = Scenario.of(Rings.r1(), Topology.ring(100), Faults.deadLink(3, 4));
        Outcome<ElectionResult> outcome = FaultSupervisor.run(scenario);

        LOG.info(
                "Leader {} is known to {} processors",
                outcome.result().leader(),
                outcome.result().informed());
        LOG.info("{}", outcome);
    }
}
