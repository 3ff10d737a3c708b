package dev.hustings.cluster.engine;

import dev.hustings.algorithm.Registry;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.util.List;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * Runs scenarios on nodes that {@link #serve} the engine. Each node runs a share of the processors as actors. The
 * system that conducts a run judges it and injects its faults; it is none of those nodes, and need not be in their
 * cluster. Many runs can go on at once. Immutable.
 */
public final class ClusterEngine {
    /** Every two nodes keep a link, so idle traffic grows with the square of this. */
    static final int MOST_NODES = 64;

    private final ActorSystem<?> system;
    private final List<Address> nodes;

    private ClusterEngine(ActorSystem<?> system, List<Address> nodes) {
        this.system = system;
        this.nodes = List.copyOf(nodes);
    }

    /** Lets any system that can reach this one run the registry's algorithms on it. Call it once. */
    public static void serve(ActorSystem<?> system, Registry registry) {
        Switchboard.of(system).onInvitation(roster -> Guest.accept(system, registry, roster));
    }

    /** An engine that conducts its runs from {@code system}. */
    public static ClusterEngine on(ActorSystem<?> system, List<Address> nodes) {
        Text.inRange("the number of nodes", nodes.size(), 1, MOST_NODES);
        if (nodes.contains(system.address())) {
            throw new BadInputException(
                    Addresses.text(system.address()) + " conducts the run, so it cannot be one of its nodes");
        }
        return new ClusterEngine(system, nodes);
    }

    /** Refuses a scenario that cannot run across nodes, before any is started. */
    public static void requireRunnable(Scenario<?> scenario) {
        plan(scenario);
    }

    /** Runs the scenario, and waits for its outcome. */
    public <R extends Result> Outcome<R> run(Scenario<R> scenario) {
        return start(scenario, Observer.NONE).await();
    }

    /** Starts the scenario, or refuses it at once if it cannot run as described. */
    public <R extends Result> ClusterRun<R> start(Scenario<R> scenario, Observer observer) {
        return new ClusterRun<>(system, new Conductor<>(system, nodes, plan(scenario), observer, false));
    }

    /** Starts a run that stays open for commands, even at rest, until it gets {@link dev.hustings.supervisor.FaultSupervisor.Finish}. */
    public <R extends Result> ClusterRun<R> open(Scenario<R> scenario, Observer observer) {
        return new ClusterRun<>(system, new Conductor<>(system, nodes, plan(scenario), observer, true));
    }

    static <R extends Result> Plan<R> plan(Scenario<R> scenario) {
        Setup.requireRoom(scenario.network().topology(), 64, "to be judged");
        scenario.faults().forEach(Order.Change::requireTravels);
        return Plan.of(scenario);
    }
}
