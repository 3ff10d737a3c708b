package dev.hustings.examples;

import dev.hustings.bg.Followers;
import dev.hustings.bg.Simulations;
import dev.hustings.decision.DecisionTask;
import dev.hustings.faults.Scenario;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.problem.Violation;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.tasks.Renaming;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The reduction of Gafni's section 4.2: a task for three processes is solvable wait-free just if its 2-resilient form,
 * for any number of processes, is solvable. The task here is renaming into 1 to 5.
 */
public final class ThreeProcessTask {
    private static final Logger LOG = LoggerFactory.getLogger(ThreeProcessTask.class);
    private static final DecisionTask FOR_THREE = Renaming.into(5);

    private ThreeProcessTask() {}

    public static void main(String[] args) {
        var resilient = SharedMemory.algorithm("two-resilient", known -> twoResilient(known.ids()));
        LOG.info("{}", FaultSupervisor.run(Scenario.of(resilient, Topology.complete(10))));

        var waitFree = SharedMemory.algorithm("three-wait-free", known -> waitFree(known.ids(), 10));
        LOG.info("{}", FaultSupervisor.run(Scenario.of(waitFree, Topology.complete(3))));
    }

    /** Processes 0 to 2 solve the task, and each of the others may take over the output of any of them. */
    static Program<Long, Integer> twoResilient(List<Long> inputs) {
        return Program.of(new Followers<>(new Renaming(2), 3), inputs, 2, twoResilientTask());
    }

    /** Three simulators run the 2-resilient form for n processes, and each keeps its own process's output. */
    static Program<SortedMap<Integer, Long>, Integer> waitFree(List<Long> three, int n) {
        List<Long> inputs = new ArrayList<>(three);
        inputs.addAll(Collections.nCopies(n - 3, 0L));
        var simulation = Simulations.waitFree(twoResilient(inputs));
        return new Program<>(
                simulation.code().mapOutput(outputs -> Objects.requireNonNull(outputs.get(outputs.firstKey()))),
                simulation.inputs(),
                2,
                FOR_THREE);
    }

    /** All names are those of the first three. That those three differ is judged in the wait-free form. */
    private static DecisionTask twoResilientTask() {
        return new DecisionTask((process, name, before) -> before.deciders().size() < 3
                        || before.deciders().containsKey(name)
                ? Optional.empty()
                : Optional.of(new Violation(DecisionTask.VALIDITY, name + " is a fourth name among three processes")));
    }
}
