package dev.hustings.replay;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.files.Hocon;
import dev.hustings.injection.Action;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Names;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.Optional;

/**
 * Internal: the inverse of {@link Action#entry}, as far as it bears on links. A stored trace has a fault only in words,
 * so whatever follows the links of any run, replayed ones included, has to read those.
 */
public final class TracedFaults {
    private TracedFaults() {}

    /**
     * The action with its verb, links and duration. It is empty for a fault on a processor, for dead links, which the
     * lineup has, and for words that were edited by hand.
     */
    public static Optional<Action> onLinks(Entry.Injected entry, Topology topology) {
        boolean lifts = entry.fault().startsWith(Action.LIFTED);
        String spec = entry.fault().substring(lifts ? Action.LIFTED.length() : 0);
        try {
            Verb verb = Names.find("fault", spec.substring(0, Math.max(0, spec.indexOf(' '))), Verb.class);
            if (verb.actsOnProcessor() || verb == Verb.DEAD) {
                return Optional.empty();
            }
            Config keys = Hocon.parse(spec, "a fault");
            var plain = new Fault(verb, Links.parse(keys.getString(verb.toString()), topology));
            Fault fault = keys.hasPath("for") ? plain.lasting(Durations.parse(keys.getString("for"))) : plain;
            // The end of a fault must lift no other, so its whole text tells it apart. Links ignore triggers.
            return Optional.of(new Action(fault.when(new Trigger.AfterOutputs(1, Filter.named(spec))), lifts));
        } catch (BadInputException | ConfigException unreadable) {
            return Optional.empty();
        }
    }
}
