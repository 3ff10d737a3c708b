package dev.hustings.testkit;

import dev.hustings.faults.Fault;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import dev.hustings.simulator.Simulation;
import java.util.concurrent.CompletableFuture;

/** Steps a simulation only while the test waits for it. */
record SimulatorDriver<R extends Result>(Simulation<R> simulation) implements Driver<R> {
    @Override
    public void inject(Fault fault) {
        simulation.inject(fault);
    }

    @Override
    public void give(int position, Input input) {
        simulation.give(position, input);
    }

    @Override
    public void settle() {
        simulation.settle();
    }

    @Override
    public void await(CompletableFuture<?> event) {
        boolean stepped = true;
        while (stepped && !event.isDone()) {
            stepped = simulation.step();
        }
    }

    @Override
    public Traffic traffic() {
        return simulation.traffic();
    }

    @Override
    public Outcome<R> finish() {
        return simulation.finish();
    }

    @Override
    public void abandon() {}
}
