package dev.hustings.files;

import dev.hustings.engine.Observer;
import dev.hustings.faults.Scenario;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import java.util.Optional;

/** A scenario with the engine to run it on, and the simulator's scheduler if one was chosen. */
public record Job<R extends Result>(Scenario<R> scenario, Engine engine, Optional<Scheduler> scheduler) {
    /** Runs to the end, on actors or in the simulator. A job for the cluster is refused. */
    public Outcome<R> run() {
        return run(Observer.NONE);
    }

    public Outcome<R> run(Observer observer) {
        return switch (engine) {
            case ACTORS -> FaultSupervisor.run(scenario, observer);
            case SIM -> Simulator.run(scenario, schedulerOrDefault(), observer);
            case CLUSTER ->
                throw new BadInputException("this job needs nodes; give its scenario to a ClusterEngine instead");
        };
    }

    public Scheduler schedulerOrDefault() {
        return scheduler.orElseGet(() -> Scheduler.defaultFor(scenario.network().algorithm()));
    }
}
