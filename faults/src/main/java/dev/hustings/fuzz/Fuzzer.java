package dev.hustings.fuzz;

import dev.hustings.algorithm.Assumptions;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulation;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/**
 * Runs a scenario many times in the simulator, on all cores. Each run draws what the scenario leaves open: ids,
 * initiators, a scheduler, and faults that the algorithm tolerates or claims to be safe under. The scenario's seed fixes
 * the report, whatever the number of cores. Immutable.
 *
 * @param regardless kinds of fault that are drawn even if the algorithm does not tolerate them
 */
public record Fuzzer<R extends Result>(Scenario<R> scenario, Optional<Scheduler> scheduler, Set<FaultKind> regardless) {
    private static final int MOST_LISTED_IDS = 64;
    private static final int MOST_MESSAGES_TRACED = 200_000;

    public Fuzzer {
        regardless = Set.copyOf(regardless);
    }

    /** Draws a scheduler for each run, and only faults that the algorithm tolerates or claims to be safe under. */
    public static <R extends Result> Fuzzer<R> of(Scenario<R> scenario) {
        return new Fuzzer<>(scenario, Optional.empty(), Set.of());
    }

    /** Uses this scheduler for every run. */
    public Fuzzer<R> withScheduler(Scheduler fixed) {
        return new Fuzzer<>(scenario, Optional.of(fixed), regardless);
    }

    /** Also draws these kinds of fault. Under them a broken property is still a failure, but a stall is not. */
    public Fuzzer<R> alsoDrawing(FaultKind... kinds) {
        return new Fuzzer<>(scenario, scheduler, Set.copyOf(List.of(kinds)));
    }

    /** Makes up to this many runs, stops at the first that fails, and shrinks it. */
    public FuzzReport<R> run(long runs) {
        return run(runs, () -> {});
    }

    /** {@code onRun} is called after each run, from many threads. */
    public FuzzReport<R> run(long runs, Runnable onRun) {
        if (runs < 1) {
            throw new BadInputException("the number of runs must be at least 1, not " + runs);
        }
        Simulation.requireRoom(scenario.network().topology());
        Plan.of(scenario);
        var next = new AtomicLong();
        var firstFailure = new AtomicLong(runs);
        var unused = new UnusedFaults();
        Collection<Long> excused = new ConcurrentLinkedQueue<>();
        IntStream.range(0, Runtime.getRuntime().availableProcessors())
                .parallel()
                .forEach(worker -> {
                    for (long run = next.getAndIncrement(); run < firstFailure.get(); run = next.getAndIncrement()) {
                        Trial<R> trial = trial(run);
                        Outcome<R> outcome = Simulator.run(trial.scenario(), trial.scheduler(), unused);
                        if (Trial.fails(outcome)) {
                            firstFailure.accumulateAndGet(run, Math::min);
                        } else if (!outcome.isCompleted()) {
                            excused.add(run);
                        }
                        onRun.run();
                    }
                });
        long failed = firstFailure.get();
        return new FuzzReport<>(
                scenario.network(),
                Math.min(runs, failed + 1),
                excused.stream().filter(run -> run < failed).count(),
                failed == runs ? unused.inEveryRun() : List.of(),
                failed == runs ? Optional.empty() : Optional.of(shrink(trial(failed))));
    }

    /** The run with this number, from 0. */
    public Trial<R> trial(long number) {
        long seed = Dice.mix(scenario.network().seed(), number) >>> 24;
        var dice = new Dice(seed, "trial");
        Network<R> network = scenario.network().withSeed(seed);
        int size = network.topology().size();
        if (network.ids().equals(Ids.RANDOM)) {
            network = network.withIds(drawIds(network, dice));
        }
        if (network.initiators().equals(Initiators.ALL) && dice.chance(0.5)) {
            int count = dice.chance(0.4) ? 1 : 1 + dice.below(size);
            network = network.withInitiators(
                    size > MOST_LISTED_IDS
                            ? Initiators.random(count)
                            : Initiators.at(LongStream.of(dice.sample(count, size))
                                    .mapToInt(position -> (int) position)
                                    .toArray()));
        }
        Set<FaultKind> kinds = new HashSet<>(regardless);
        if (dice.chance(0.25)) {
            kinds.addAll(network.algorithm().assumptions().safeUnder());
        }
        Scenario<R> faulty = RandomFaults.addTo(scenario.withNetwork(network), kinds);
        return new Trial<>(faulty, scheduler.orElseGet(() -> drawScheduler(dice)));
    }

    Fuzzer<R> on(Topology topology) {
        return new Fuzzer<>(scenario.withNetwork(scenario.network().withTopology(topology)), scheduler, regardless);
    }

    private FuzzReport.Failure<R> shrink(Trial<R> failing) {
        Trial<R> small = new Shrinker<>(this, failing).shrink();
        Outcome<R> outcome = small.run();
        boolean tellable = outcome.traffic().messages() + outcome.traffic().heartbeats() <= MOST_MESSAGES_TRACED;
        return new FuzzReport.Failure<>(
                small,
                outcome,
                tellable
                        ? Optional.of(
                                Trace.of(small.scenario(), small.scheduler()).shrink())
                        : Optional.empty());
    }

    /** Small networks get their ids listed, so that they stay put while the shrinker tries other seeds. */
    private static Ids drawIds(Network<?> network, Dice dice) {
        Ids order = dice.chance(0.9) ? Ids.RANDOM : dice.chance(0.5) ? Ids.ASCENDING : Ids.DESCENDING;
        int size = network.topology().size();
        if (size > MOST_LISTED_IDS) {
            return order;
        }
        long[] ids = order.assign(network.topology(), network.seed());
        if (size > 1 && dice.chance(0.2)) {
            // Spread over all 64 bits, ends included, to catch comparisons that subtract.
            long stride = Long.divideUnsigned(-1, size - 1);
            Arrays.setAll(ids, at -> ids[at] == size ? Long.MAX_VALUE : Long.MIN_VALUE + (ids[at] - 1) * stride);
        }
        return Ids.of(ids);
    }

    private Scheduler drawScheduler(Dice dice) {
        Assumptions.Timing timing = scenario.network().algorithm().assumptions().timing();
        if (timing == Assumptions.Timing.NO_TIMERS && dice.chance(0.85)) {
            return dice.chance(0.05)
                    ? Scheduler.Order.FIFO
                    : dice.pick(List.of(Scheduler.Order.RANDOM, Scheduler.Order.SLOW_LINKS, Scheduler.Order.STARVED));
        }
        boolean slow = timing == Assumptions.Timing.UNTRUSTED_TIMERS && dice.chance(0.5);
        Duration flight = slow ? Duration.ofMillis(1L + dice.below(30)) : Duration.ofNanos(100_000);
        return Latency.of(flight, dice.pick(List.of(0.1, 0.5, 1.0)), Latency.LAN.cpu());
    }
}
