package dev.hustings.leadership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.problem.Violation;
import dev.hustings.simulator.Latency;
import dev.hustings.simulator.Simulation;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A simulated run that a test advances by virtual time, and that remembers when each notice was given. */
final class Story {
    static final Timing TIMING = Timing.DEFAULT;

    /** The longest promise on the slowest clock, and time for a few messages. */
    static final Duration FAILOVER =
            TIMING.promise().multipliedBy(100).dividedBy(99).plusMillis(5);

    private static final Duration END = Duration.ofMinutes(20);

    record Told<N>(int position, Duration at, N notice) {}

    private final Simulation<Reigns> simulation;
    private final List<Told<Object>> told = new ArrayList<>();
    private final List<Object> ofThisStep = new ArrayList<>();
    private Duration now = Duration.ZERO;

    Story(Algorithm<Reigns> algorithm, int size, long seed) {
        Network<Reigns> network = Network.of(algorithm, Topology.complete(size))
                .withSeed(seed)
                .withHorizon(Horizon.DEFAULT.withTime(END));
        // A fault that is still to come keeps the run from ending when it has a leader.
        var scenario = Scenario.of(network, Faults.heal(Links.all()).at(END));
        simulation = new Simulation<>(scenario, Latency.LAN, new Observer() {
            @Override
            public void output(int position, Object output) {
                ofThisStep.add(output);
            }

            @Override
            public boolean wantsTrace() {
                return true;
            }

            @Override
            public void record(Entry entry) {
                if (entry instanceof Entry.Step step) {
                    now = Duration.ofNanos(step.nanos());
                    ofThisStep.forEach(output -> told.add(new Told<>(step.position(), now, output)));
                    ofThisStep.clear();
                }
            }
        });
    }

    /** Voters whose first leader has been elected, and does not resign. */
    static Story led(int size, long seed) {
        return new Story(Leases.leadership().with("handovers", 0), size, seed).pass(2000 + 13 * seed);
    }

    Story pass(long millis) {
        Duration until = now.plusMillis(millis);
        while (now.compareTo(until) < 0) {
            if (!simulation.step()) {
                throw new AssertionError(
                        "the run has ended: " + simulation.finish().diagnosis());
            }
        }
        return this;
    }

    /** The property that the judge finds broken before this much time has passed. */
    Optional<String> brokenWithin(long millis) {
        Duration until = now.plusMillis(millis);
        while (now.compareTo(until) < 0) {
            if (!simulation.step()) {
                return simulation.finish().diagnosis().violation().map(Violation::property);
            }
        }
        return Optional.empty();
    }

    Story inject(Fault... faults) {
        Stream.of(faults).forEach(simulation::inject);
        return this;
    }

    Story heal() {
        return inject(Faults.heal(Links.all()));
    }

    Story give(int position, Request request) {
        simulation.give(position, request);
        return this;
    }

    Duration now() {
        return now;
    }

    <N> List<Told<N>> all(Class<N> type) {
        return told.stream()
                .filter(one -> type.isInstance(one.notice()))
                .map(one -> new Told<>(one.position(), one.at(), type.cast(one.notice())))
                .toList();
    }

    <N> Told<N> last(Class<N> type) {
        List<Told<N>> all = all(type);
        assertThat(all).as(type.getSimpleName()).isNotEmpty();
        return all.get(all.size() - 1);
    }

    int leader() {
        return last(Notice.Gained.class).position();
    }

    /** Whether the position's present life has gained a term and not lost it. */
    boolean leadsAt(int position) {
        return told.stream()
                .filter(one -> one.position() == position)
                .map(Told::notice)
                .filter(notice -> notice instanceof Notice.Gained
                        || notice instanceof Notice.Lost
                        || notice instanceof Notice.Stands)
                .reduce((earlier, later) -> later)
                .filter(Notice.Gained.class::isInstance)
                .isPresent();
    }

    long token() {
        return last(Notice.Gained.class).notice().token();
    }

    Notice.Chartered charterAt(int position) {
        return all(Notice.Chartered.class).stream()
                .filter(one -> one.position() == position)
                .reduce((earlier, later) -> later)
                .orElseThrow()
                .notice();
    }

    long highestEpoch() {
        return all(Notice.Chartered.class).stream()
                .mapToLong(one -> one.notice().charter().epoch())
                .max()
                .orElseThrow();
    }
}
