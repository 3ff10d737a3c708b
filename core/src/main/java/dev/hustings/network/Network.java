package dev.hustings.network;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.BadInputException;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.topology.Served;
import dev.hustings.topology.Shape;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;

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

    /**
     * With random ids, everyone an initiator, and a fresh seed, which every outcome reports. It has the default horizon,
     * or none if the algorithm runs until it is stopped.
     */
    public static <R extends Result> Network<R> of(Algorithm<R> algorithm, Topology topology) {
        long seed = ThreadLocalRandom.current().nextInt(1_000_000_000);
        Horizon horizon = algorithm.assumptions().runsUntilStopped() ? Horizon.NEVER : Horizon.DEFAULT;
        return new Network<>(algorithm, topology, Ids.RANDOM, Initiators.ALL, seed, false, horizon);
    }

    /** What the algorithm may draw on; {@code unmet} is told of each of its requirements that does not hold. */
    public Knowledge knowledge(int deadLinks, Consumer<String> unmet) {
        return new Knowledge(topology, () -> ids.assign(topology, seed), deadLinks, algorithm.settings(), unmet);
    }

    /** What messages travel on and faults act on: the topology, or its processors and the algorithm's servers. */
    public Topology layout() {
        List<String> servers = algorithm.servers().apply(knowledge(0, unmet -> {}));
        return servers.isEmpty() ? topology : new Served(topology, servers);
    }

    /** The problem by which its runs are judged. */
    public Problem<?, R> problem() {
        return algorithm.task().apply(knowledge(0, unmet -> {}));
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
