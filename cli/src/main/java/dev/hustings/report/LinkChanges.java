package dev.hustings.report;

import com.fasterxml.jackson.databind.util.RawValue;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Action;
import dev.hustings.injection.LinkState;
import dev.hustings.injection.LinkTable;
import dev.hustings.input.Names;
import dev.hustings.problem.Lineup;
import dev.hustings.replay.TracedFaults;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** Follows the condition of the links that are drawn, by the rules that the engines use. */
final class LinkChanges {
    private static final int MOST_BYTES = 300_000;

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
            TracedFaults.onLinks(entry, topology).ifPresent(action -> apply(action, stepsTaken));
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
}
