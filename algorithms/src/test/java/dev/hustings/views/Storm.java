package dev.hustings.views;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Trial;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Scheduler;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Draws short runs that are dense with faults, many of them set off by the messages of a view change. The general
 * fuzzer spreads its faults over seconds, and so seldom lands one inside a change.
 */
final class Storm {
    private static final Duration TICK = Duration.ofMillis(10);
    private static final int TICKS = 12;

    private final Dice dice;
    private final int size;
    private final List<Class<?>> triggers;
    private final List<Fault> faults = new ArrayList<>();
    private final Network<?> network;

    private Storm(Algorithm<?> algorithm, long seed) {
        dice = new Dice(seed, "storm");
        size = dice.pick(List.of(2, 3, 3, 3, 3, 4, 4, 4, 5, 5, 6, dice.chance(0.1) ? 9 : 3));
        triggers = algorithm.name().contains("quasi") || algorithm.settings().containsKey("over")
                ? List.of(QuasiMessage.Report.class, GroupMessage.Data.class)
                : List.of(
                        StrongMessage.Prepare.class,
                        StrongMessage.Yes.class,
                        StrongMessage.Poll.class,
                        StrongMessage.Gather.class,
                        GroupMessage.Data.class);
        Algorithm<?> tuned = algorithm.with("tick", "10ms").with("timeout", "30ms");
        if (algorithm.problem() instanceof AtomicCommit) {
            tuned = tuned.with("votes", "random");
        } else {
            tuned = tuned.with("workload", "churn")
                    .with("messages", 6)
                    .with("pace", "8ms")
                    .with("window", dice.pick(List.of(1, 2, 8)))
                    .with("founders", dice.chance(0.8) ? size : dice.below(size));
        }
        network = Network.of(tuned, Topology.complete(size)).withSeed(seed).force();
        for (int count = dice.below(8); count > 0; count--) {
            faults.add(sometime(linkFault().lasting(span())));
        }
        for (long position : dice.sample(dice.chance(0.5) ? dice.below(size) : 0, size)) {
            Fault crash = Faults.crash((int) position);
            faults.add(sometime(dice.chance(0.4) ? crash.lasting(span()) : crash));
        }
    }

    static Trial<?> draw(Algorithm<?> algorithm, long seed) {
        var storm = new Storm(algorithm, seed);
        Duration flight = Duration.ofNanos(100_000L * (1 + storm.dice.below(30)));
        return trial(
                storm.network, storm.faults, Latency.of(flight, storm.dice.pick(List.of(0.1, 1.0)), Duration.ZERO));
    }

    private static <R extends Result> Trial<R> trial(Network<R> network, List<Fault> faults, Scheduler scheduler) {
        return new Trial<>(new Scenario<>(network, faults), scheduler);
    }

    private Fault linkFault() {
        int from = dice.below(size);
        int to = (from + 1 + dice.below(size - 1)) % size;
        double rate = (1 + dice.below(40)) / 100.0;
        return switch (dice.below(9)) {
            case 0, 1 ->
                Faults.partition(LongStream.of(dice.sample(1 + dice.below(size / 2), size))
                        .mapToInt(position -> (int) position)
                        .toArray());
            case 2 -> Faults.cut(Links.oneWay(from, to));
            case 3 -> Faults.suspect(from, to);
            case 4 -> Faults.suspect(Links.around(from));
            case 5 -> Faults.lose(Links.all()).withRate(rate);
            case 6 -> Faults.duplicate(Links.all()).withRate(rate);
            case 7 ->
                Faults.reorder(Links.all())
                        .by(TICK.multipliedBy(1 + dice.below(4)))
                        .withRate(rate);
            default -> Faults.pause(from);
        };
    }

    private Fault sometime(Fault fault) {
        return dice.chance(0.4)
                ? fault.at(span())
                : fault.afterMessages(1 + dice.below(size * size), dice.pick(triggers));
    }

    private Duration span() {
        return Duration.ofNanos(1000 * (1 + dice.below(TICK.toNanos() / 1000 * TICKS)));
    }
}
