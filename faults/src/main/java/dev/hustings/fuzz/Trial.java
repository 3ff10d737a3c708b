package dev.hustings.fuzz;

import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;

/** One run of the fuzzer, which the simulator repeats exactly. */
public record Trial<R extends Result>(Scenario<R> scenario, Scheduler scheduler) {
    public Outcome<R> run() {
        return Simulator.run(scenario, scheduler);
    }

    Trial<R> with(Scenario<R> changed) {
        return new Trial<>(changed, scheduler);
    }

    /** A broken property always fails a run. Not reaching the goal does so only if the assumptions held. */
    static boolean fails(Outcome<?> outcome) {
        return outcome.status() == Status.VIOLATED
                || (!outcome.isCompleted()
                        && outcome.diagnosis().brokenAssumptions().isEmpty());
    }
}
