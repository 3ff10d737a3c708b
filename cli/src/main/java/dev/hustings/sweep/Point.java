package dev.hustings.sweep;

import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Trial;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.network.Network;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;

/** One series at one size, checked and ready to sample. */
record Point(Series series, Scenario<?> scenario, Scheduler scheduler, int deadLinks, int samples, long seed) {
    static Point checked(Sweep sweep, Series series, int size) {
        try {
            Scenario<?> scenario = series.scenarios().apply(size).withSeed(sweep.seed());
            Network<?> network = scenario.network();
            int processors = network.topology().size();
            int samples =
                    Text.inRange("the number of samples", sweep.samples().applyAsInt(processors), 1, Integer.MAX_VALUE);
            Simulation.requireRoom(network.topology());
            return new Point(
                    series,
                    scenario,
                    series.scheduler().orElseGet(() -> Scheduler.defaultFor(network.algorithm())),
                    Plan.of(scenario).setup().lineup().deadLinks().size(),
                    samples,
                    Dice.mix(sweep.seed(), processors));
        } catch (BadInputException refusal) {
            throw new BadInputException(series.name() + " at size " + size + ": " + refusal.getMessage(), refusal);
        }
    }

    int processors() {
        return scenario.network().topology().size();
    }

    /** The run with this number, from 0. Its seed is short enough to type. */
    Trial<?> sample(int number) {
        return new Trial<>(series.drawing().apply(scenario.withSeed(Dice.mix(seed, number) >>> 16)), scheduler);
    }
}
