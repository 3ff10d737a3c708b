package dev.hustings.faults;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.stream.Stream;

/** A network and its fault plan: all that any engine needs. Immutable. */
public record Scenario<R extends Result>(Network<R> network, List<Fault> faults) {
    public Scenario {
        faults = List.copyOf(faults);
    }

    /** For a network whose ids, initiators, seed or horizon have been chosen. */
    public static <R extends Result> Scenario<R> of(Network<R> network, Fault... faults) {
        return new Scenario<>(network, List.of(faults));
    }

    /** With random ids, everyone an initiator, and a fresh seed. */
    public static <R extends Result> Scenario<R> of(Algorithm<R> algorithm, Topology topology, Fault... faults) {
        return of(Network.of(algorithm, topology), faults);
    }

    /** The seed fixes ids, initiators and faults on every engine, and the schedule in the simulator. */
    public Scenario<R> withSeed(long seed) {
        return withNetwork(network.withSeed(seed));
    }

    public Scenario<R> withNetwork(Network<R> changed) {
        return new Scenario<>(changed, faults);
    }

    /** The same plan with more faults. */
    public Scenario<R> plus(List<Fault> more) {
        return new Scenario<>(
                network, Stream.concat(faults.stream(), more.stream()).toList());
    }

    /** Whether the plan has links that are dead from the start. */
    public boolean hasDeadLinks() {
        return faults.stream().anyMatch(fault -> fault.verb() == Verb.DEAD);
    }
}
