package dev.hustings.cluster.engine;

import dev.hustings.actors.ActorNetwork;
import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Registry;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Manner;
import dev.hustings.faults.Target;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Action;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/** What the conductor of a run tells a node. Nodes send each other {@link Post} too. */
sealed interface Order {
    /** Names the network. No code travels: the node looks the algorithm up in its own registry. */
    record Prepare(
            String algorithm,
            Map<String, String> settings,
            String topology,
            Ids ids,
            Initiators initiators,
            long seed,
            boolean forced,
            Horizon horizon,
            List<Channel> deadLinks,
            boolean tracing)
            implements Order {
        static Prepare of(Setup<?> setup, boolean tracing) {
            Network<?> network = setup.network();
            return new Prepare(
                    network.algorithm().name(),
                    network.algorithm().settings(),
                    network.topology().spec(),
                    network.ids(),
                    network.initiators(),
                    network.seed(),
                    network.forced(),
                    network.horizon(),
                    setup.lineup().deadLinks(),
                    tracing);
        }

        Setup<?> setUp(Registry registry, int nodes) {
            Algorithm<?> configured = registry.all().stream()
                    .filter(known -> known.name().equals(algorithm))
                    .findFirst()
                    .orElseThrow(() -> new BadInputException("it has no algorithm " + Text.quoted(algorithm)
                            + "; put that algorithm's provider on its class path, as --jar does"));
            for (var setting : settings.entrySet()) {
                configured = configured.with(setting.getKey(), setting.getValue());
            }
            Topology shape = Topology.parse(topology);
            ActorNetwork.requireRoom(shape, nodes);
            return new Setup<>(new Network<>(configured, shape, ids, initiators, seed, forced, horizon), deadLinks);
        }
    }

    /**
     * Every node is ready, and has the faults that take effect at the start.
     *
     * @param originNanos the conductor's {@link System#nanoTime} at the start
     */
    record Go(long originNanos) implements Order {}

    record Post(int position, Event event) implements Order {}

    record Pause(int position, boolean paused) implements Order {}

    /** A fault on links takes effect, or is lifted. */
    record Change(
            Verb verb,
            Target target,
            double rate,
            Filter filter,
            Duration by,
            Duration jitter,
            Optional<Boolean> reports,
            Optional<Manner.FieldChanges> fields,
            boolean lifts)
            implements Order {
        /** Refuses a fault that holds code. Its trigger may, since that stays with the conductor. */
        static void requireTravels(Fault fault) {
            of(new Action(fault, false));
        }

        static Change of(Action action) {
            Fault fault = action.fault();
            Manner manner = fault.manner();
            Optional<Manner.FieldChanges> fields = manner.alteration() instanceof Manner.FieldChanges changes
                    ? Optional.of(changes)
                    : Optional.empty();
            Filter filter = manner.filter() instanceof Filter.Matching<?> matching
                            && matching.type().isRecord()
                            && matching.equals(Filter.ofType(matching.type()))
                    ? Filter.named(matching.name())
                    : manner.filter();
            if (filter instanceof Filter.Matching<?>
                    || (fields.isEmpty() && !manner.alteration().equals(Manner.PLAIN.alteration()))) {
                throw new BadInputException("a fault with Java code in it cannot reach other nodes; for " + fault.verb()
                        + ", name one type of message, and alter it with setting(...)");
            }
            return new Change(
                    fault.verb(),
                    fault.target(),
                    manner.rate(),
                    filter,
                    manner.by(),
                    manner.jitter(),
                    manner.reports(),
                    fields,
                    action.lifts());
        }

        Action action() {
            UnaryOperator<Object> alteration = fields.isPresent() ? fields.get() : Manner.PLAIN.alteration();
            var manner = new Manner(rate, filter, by, jitter, reports, alteration);
            return new Action(new Fault(verb, target, manner, new Trigger.AtStart(), Optional.empty()), lifts);
        }
    }

    /** Whether a send, or an output, could trigger a fault. Its processor must then {@link Report.Ask ask} to go on. */
    record Watch(boolean messages, boolean outputs) implements Order {
        static final Watch NOTHING = new Watch(false, false);
    }

    record Proceed(long ticket) implements Order {}

    /**
     * Asks for a {@link Report.Standing}, which also shows that the orders before this one are carried out.
     *
     * @param positions the processors whose states are wanted
     * @param channel the channel whose messages are to be counted
     */
    record Survey(List<Integer> positions, Optional<Channel> channel) implements Order {
        static final Survey PLAIN = new Survey(List.of(), Optional.empty());
    }

    record Halt() implements Order {}

    /** The run is over. */
    record Dismiss() implements Order {}
}
