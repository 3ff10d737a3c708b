package dev.hustings.examples;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.bg.Simulations;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.faults.Scenario;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.memory.View;
import dev.hustings.problem.Violation;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A shared-memory protocol of one's own: wait until all but t processes have shown up, and say how many have. */
public record HeadCount(int t) implements Code<Long, Integer, Integer> {
    private static final Logger LOG = LoggerFactory.getLogger(HeadCount.class);

    @Override
    public Integer start(int process, Long input) {
        return 0;
    }

    @Override
    public Integer next(Integer count, View<Integer> view) {
        int present = view.written().size();
        return present >= view.size() - t ? present : count;
    }

    @Override
    public Optional<Integer> output(Integer count) {
        return count == 0 ? Optional.empty() : Optional.of(count);
    }

    static Program<Long, Integer> program(Knowledge known) {
        int t = SharedMemory.t(known);
        var task = new DecisionTask((process, count, before) ->
                (Integer) count <= before.proposals().size()
                        ? Optional.empty()
                        : Optional.of(new Violation("no ghosts", "process " + process + " counted " + count)));
        return Program.of(new HeadCount(t), SharedMemory.inputs(known), t, task);
    }

    static List<Algorithm<Decisions>> algorithms() {
        var direct = SharedMemory.algorithm("head-count", HeadCount::program);
        var simulated = SharedMemory.algorithm("simulated", known -> Simulations.waitFree(program(known)));
        return List.of(direct, simulated);
    }

    public static void main(String[] args) {
        for (Algorithm<Decisions> algorithm : algorithms()) {
            LOG.info("{}", FaultSupervisor.run(Scenario.of(algorithm.with("t", 2), Topology.complete(6))));
        }
    }
}
