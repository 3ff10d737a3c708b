package dev.hustings.outcome;

import dev.hustings.input.BadInputException;
import dev.hustings.network.Network;
import dev.hustings.problem.Result;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;

/**
 * How a run ended. Its {@code toString} is the summary that the command line prints.
 *
 * @param deadLinks the links that were dead from the start, such as "3-4"
 * @param bound the most messages that the algorithm may send on this network
 * @param elapsed from the first spawn to the outcome
 * @param virtualTime whether {@code elapsed} is simulated or replayed time, and not the wall clock's
 */
public record Outcome<R extends Result>(
        Network<R> network,
        Status status,
        R result,
        Traffic traffic,
        List<String> deadLinks,
        OptionalLong bound,
        Diagnosis diagnosis,
        Duration elapsed,
        boolean virtualTime) {
    /** For engines: the same outcome, with its time marked as virtual. */
    public Outcome<R> inVirtualTime() {
        return new Outcome<>(network, status, result, traffic, deadLinks, bound, diagnosis, elapsed, true);
    }

    /** This outcome, unless the run ended because its fault plan did not fit; then that refusal is thrown. */
    public Outcome<R> unlessRefused() {
        if (status == Status.INCOMPLETE && diagnosis.cause().orElse(null) instanceof BadInputException refusal) {
            throw refusal;
        }
        return this;
    }

    /** Whether the goal was reached and no property broken. If not, {@link #diagnosis} says why. */
    public boolean isCompleted() {
        return status == Status.COMPLETED;
    }

    /** The seed that gives the same ids and faults again, and in the simulator the same run. */
    public long seed() {
        return network.seed();
    }

    @Override
    public String toString() {
        return Summary.of(this).toString();
    }
}
