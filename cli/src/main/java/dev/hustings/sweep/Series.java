package dev.hustings.sweep;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.RandomFaults;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.simulator.Scheduler;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;

/**
 * One curve of a sweep: a scenario for each size. The sweep gives each sample a seed of its own, which draws whatever
 * the scenario leaves open. Immutable.
 *
 * @param runsAt which of the sweep's sizes it takes part in
 * @param drawing adds to a sample once it has its seed
 */
public record Series(
        String name,
        IntFunction<Scenario<?>> scenarios,
        IntPredicate runsAt,
        Optional<Scheduler> scheduler,
        UnaryOperator<Scenario<?>> drawing) {

    /** On the {@linkplain Family#usualFor usual topologies} of the algorithm. */
    public static Series of(Algorithm<?> algorithm) {
        return of(algorithm, Family.usualFor(algorithm.assumptions().shape()));
    }

    public static Series of(Algorithm<?> algorithm, Family family) {
        return of(algorithm.name(), size -> Scenario.of(algorithm, family.of(size)));
    }

    public static Series of(String name, IntFunction<Scenario<?>> scenarios) {
        return new Series(name, scenarios, size -> true, Optional.empty(), UnaryOperator.identity());
    }

    public Series named(String changed) {
        return new Series(changed, scenarios, runsAt, scheduler, drawing);
    }

    public Series onlyAt(IntPredicate sizes) {
        return new Series(name, scenarios, sizes, scheduler, drawing);
    }

    /** With a setting of the algorithm that depends on the number of processors. */
    public Series with(String key, IntFunction<?> value) {
        return changing(scenario -> set(scenario, key, value.apply(processors(scenario))));
    }

    /** With random links dead from the start, whose number depends on the number of processors. */
    public Series withDeadLinks(IntUnaryOperator count) {
        return changing(scenario -> {
            int links = count.applyAsInt(processors(scenario));
            return links == 0 ? scenario : scenario.plus(List.of(Faults.dead(Links.random(links))));
        });
    }

    public Series withScheduler(Scheduler fixed) {
        return new Series(name, scenarios, runsAt, Optional.of(fixed), drawing);
    }

    /** Each sample also draws faults that the algorithm tolerates, and these kinds whether it does or not. */
    public Series withRandomFaults(Set<FaultKind> regardless) {
        return new Series(name, scenarios, runsAt, scheduler, scenario -> RandomFaults.addTo(scenario, regardless));
    }

    private Series changing(UnaryOperator<Scenario<?>> change) {
        return new Series(name, size -> change.apply(scenarios.apply(size)), runsAt, scheduler, drawing);
    }

    private static int processors(Scenario<?> scenario) {
        return scenario.network().topology().size();
    }

    private static <R extends Result> Scenario<R> set(Scenario<R> scenario, String key, Object value) {
        Network<R> network = scenario.network();
        return scenario.withNetwork(network.withAlgorithm(network.algorithm().with(key, value)));
    }
}
