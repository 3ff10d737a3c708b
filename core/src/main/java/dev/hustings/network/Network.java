package dev.hustings.network;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.input.BadInputException;
import dev.hustings.problem.Result;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.concurrent.ThreadLocalRandom;

/**
 * An algorithm on a topology, ready for any engine. Immutable; each {@code with} method returns a changed copy.
 *
 * @param seed fixes ids, initiators and faults on every engine, and the schedule in the simulator
 * @param forced whether to run with knowledge that the algorithm would refuse
 */
public record Network<R extends Result>(
        Algorithm<R> algorithm,
        Topology topology,
        Ids ids,
        Initiators initiators,
        long seed,
        boolean forced,
        Horizon horizon) {

    public Network {
        Shape shape = algorithm.assumptions().shape();
        if (!shape.accepts(topology)) {
            throw new BadInputException(algorithm.name() + " runs on " + shape.description() + ", such as "
                    + shape.example() + ", and not on " + topology);
        }
    }

    /** With random ids, everyone an initiator, and a fresh seed, which every outcome reports. */
    public static <R extends Result> Network<R> of(Algorithm<R> algorithm, Topology topology) {
        long seed = ThreadLocalRandom.current().nextInt(1_000_000_000);
        return new Network<>(algorithm, topology, Ids.RANDOM, Initiators.ALL, seed, false, Horizon.DEFAULT);
    }

    /** With these ids, in position order. */
    public Network<R> withIds(long... listed) {
        return withIds(Ids.of(listed));
    }

    public Network<R> withIds(Ids changed) {
        return new Network<>(algorithm, topology, changed, initiators, seed, forced, horizon);
    }

    public Network<R> withInitiators(Initiators changed) {
        return new Network<>(algorithm, topology, ids, changed, seed, forced, horizon);
    }

    public Network<R> withAlgorithm(Algorithm<R> changed) {
        return new Network<>(changed, topology, ids, initiators, seed, forced, horizon);
    }

    public Network<R> withTopology(Topology changed) {
        return new Network<>(algorithm, changed, ids, initiators, seed, forced, horizon);
    }

    public Network<R> withSeed(long changed) {
        return new Network<>(algorithm, topology, ids, initiators, changed, forced, horizon);
    }

    public Network<R> withHorizon(Horizon changed) {
        return new Network<>(algorithm, topology, ids, initiators, seed, forced, changed);
    }

    /** Runs even with knowledge that the algorithm would refuse, to show what goes wrong. */
    public Network<R> force() {
        return new Network<>(algorithm, topology, ids, initiators, seed, true, horizon);
    }
}
