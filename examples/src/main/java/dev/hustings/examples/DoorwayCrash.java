package dev.hustings.examples;

import dev.hustings.bg.Agreement;
import dev.hustings.bg.Shares;
import dev.hustings.bg.Simulations;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Trigger;
import dev.hustings.input.Names;
import dev.hustings.memory.SharedMemory;
import dev.hustings.memory.Writing;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.tasks.Renaming;
import dev.hustings.topology.Topology;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Two simulators rename three processes, and simulator 1 crashes in the doorway of an agreement on process 0. With the
 * plain BG agreement, simulator 0 finds names for processes 1 and 2, but never its own. With the extended one it does.
 */
public final class DoorwayCrash {
    private static final Logger LOG = LoggerFactory.getLogger(DoorwayCrash.class);

    private DoorwayCrash() {}

    public static void main(String[] args) {
        for (Agreement agreement : Agreement.values()) {
            LOG.info("{}", Simulator.run(scenario(agreement), Scheduler.Order.FIFO));
        }
    }

    static Scenario<Decisions> scenario(Agreement agreement) {
        var renaming = Renaming.program(List.of(10L, 20L, 30L), 1);
        var algorithm = SharedMemory.algorithm(
                Names.of(agreement) + "-renaming",
                known -> Simulations.waitFree(renaming, Shares.of(renaming), agreement));
        var inTheDoorway = new Trigger.AfterMessages(
                1, Filter.matching(Writing.class, write -> Simulations.entersDoorway(write, 1, 0)));

        // Simulator 0 writes its inputs and is then slow, so that simulator 1 gets to process 0 first.
        return Scenario.of(
                        algorithm,
                        Topology.complete(3),
                        Faults.pause(0).afterMessages(1, Writing.class),
                        Faults.crash(1).when(inTheDoorway),
                        Faults.resume(0).when(inTheDoorway))
                .withSeed(1);
    }
}
