package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;
import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Trigger;
import dev.hustings.faults.Verb;
import dev.hustings.files.Hocon;
import dev.hustings.injection.Action;
import dev.hustings.injection.LinkState;
import dev.hustings.injection.LinkTable;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Names;
import dev.hustings.problem.Lineup;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Follows the condition of the links that are drawn, by the rules that the engines use. */
final class LinkChanges {
    private static final int MOST_BYTES = 300_000;
    private static final String LIFTED = "end of ";

    /** From best to worst. A link is shown in the worse condition of its two directions. */
    private enum Condition {
        HEALTHY,
        FAULTY,
        HELD,
        CUT,
        DEAD
    }

    private final Topology topology;
    private final List<Channel> links;
    private final Condition[] conditions;
    private final Rows changes = new Rows(MOST_BYTES);
    private LinkTable table;

    LinkChanges(Lineup lineup, List<Channel> links) {
        this.topology = lineup.topology();
        this.links = links;
        this.conditions = new Condition[links.size()];
        this.table = LinkTable.healthy(topology, false);
        Arrays.fill(conditions, Condition.HEALTHY);
        if (!lineup.deadLinks().isEmpty()) {
            apply(new Action(Faults.dead(Links.of(lineup.deadLinks(), topology)), false), 0);
        }
    }

    void add(Entry.Injected entry, long stepsTaken) {
        if (!changes.isFull()) {
            actionOf(entry.fault()).ifPresent(action -> apply(action, stepsTaken));
        }
    }

    /** Rows of the steps taken, a link's number, and its new condition. */
    RawValue data() {
        return changes.all();
    }

    private void apply(Action action, long stepsTaken) {
        table = table.after(action);
        for (int number = 0; number < links.size(); number++) {
            Channel link = links.get(number);
            Condition now = Collections.max(List.of(conditionOf(link), conditionOf(topology.reverse(link))));
            if (now != conditions[number]) {
                conditions[number] = now;
                List<Object> row = List.of(stepsTaken, number, Names.of(now));
                changes.add(() -> row);
            }
        }
    }

    private Condition conditionOf(Channel channel) {
        LinkState state = table.stateOf(channel);
        if (state.isSevered()) {
            return state.dead() == LinkState.Severance.NONE ? Condition.CUT : Condition.DEAD;
        }
        return state.held()
                ? Condition.HELD
                : state.faults().stream().allMatch(fault -> fault.verb() == Verb.SUSPECT)
                        ? Condition.HEALTHY
                        : Condition.FAULTY;
    }

    /** A trace has a fault as its {@link Fault#spec}. Only its verb, links and duration decide what is drawn. */
    private Optional<Action> actionOf(String told) {
        boolean lifts = told.startsWith(LIFTED);
        String spec = lifts ? told.substring(LIFTED.length()) : told;
        try {
            Verb verb = Names.find("fault", spec.substring(0, Math.max(0, spec.indexOf(' '))), Verb.class);
            if (verb.actsOnProcessor() || verb == Verb.DEAD) {
                return Optional.empty();
            }
            Config keys = Hocon.parse(spec, "a fault");
            var plain = new Fault(verb, Links.parse(keys.getString(verb.toString()), topology));
            Fault fault = keys.hasPath("for") ? plain.lasting(Durations.parse(keys.getString("for"))) : plain;
            // The end of a fault must lift no other, so its whole text tells it apart. Nothing here reads a trigger.
            return Optional.of(new Action(fault.when(new Trigger.AfterOutputs(1, Filter.named(spec))), lifts));
        } catch (BadInputException | ConfigException unreadable) {
            // In a trace that was edited by hand. The fault is still marked, in its own words.
            return Optional.empty();
        }
    }
}
