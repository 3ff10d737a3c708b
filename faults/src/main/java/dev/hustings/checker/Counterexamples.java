package dev.hustings.checker;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Setup;
import dev.hustings.injection.Injector;
import dev.hustings.problem.Result;
import dev.hustings.replay.Trace;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.TreeSet;
import java.util.function.IntPredicate;

/** Turns a path through a search's states into a trace that the other engines' judge can replay. */
final class Counterexamples<R extends Result> {
    private final Setup<R> setup;
    private final Search search;
    private final Expander expander;
    private final List<Entry> told = new ArrayList<>();
    private final List<Entry> entries = new ArrayList<>();

    /** Follows the path by which the search first reached the state {@code end}. */
    Counterexamples(Setup<R> setup, Search search, int end) {
        this.setup = setup;
        this.search = search;
        this.expander = new Expander(search.model, false);
        expander.tellIn(told);
        Deque<Integer> path = new ArrayDeque<>();
        for (int state = end; state != StateSet.NO_PARENT; state = search.states.parentOf(state)) {
            path.addFirst(state);
        }
        int at = StateSet.NO_PARENT;
        for (int next : path) {
            follow(at, next, option -> true);
            at = next;
        }
    }

    /** The path, which ends in this state, where a property is broken or the network is at rest. */
    Trace<R> endingIn(int state) {
        Weather.Key weather = search.model.weathers.get(load(state)[Model.WEATHER]).key;
        List<Channel> blocked =
                weather.held().stream().map(Weather.Parcel::channel).distinct().toList();
        List<String> leftovers = Injector.leftovers(search.model.topology, blocked, new TreeSet<>(weather.paused()));
        return new Trace<>(
                setup,
                entries,
                new Ending(Ending.Reason.AT_REST, "", weather.held().size(), leftovers, List.of()));
    }

    /** The path, and then the cycle once. */
    Trace<R> loopingOn(Livelocks.Cycle cycle) {
        long first = steps() + 1;
        int at = cycle.entry();
        for (Livelocks.Hop hop : cycle.hops()) {
            follow(at, hop.target(), option -> option == hop.option());
            at = hop.target();
        }
        String note = "a livelock, in which steps " + first + " to " + steps() + " repeat for ever"
                + (setup.problem().isWaitFree() ? ", so the protocol is not wait-free" : " on a fair schedule");
        return new Trace<>(setup, entries, Ending.AT_REST.because(Ending.Reason.LIVELOCK, note));
    }

    private void follow(int from, int to, IntPredicate options) {
        int[] wanted = load(to);
        List<List<Entry>> ways = new ArrayList<>();
        Expander.Visitor visitor = (option, state) -> {
            if (options.test(option) && Arrays.equals(state, wanted)) {
                ways.add(List.copyOf(told));
            }
        };
        if (from == StateSet.NO_PARENT) {
            expander.begin(visitor);
        } else {
            expander.expand(load(from), visitor);
        }
        entries.addAll(ways.get(0));
    }

    private int[] load(int number) {
        int[] state = new int[search.model.width];
        search.states.load(number, state);
        return state;
    }

    private long steps() {
        return entries.stream().filter(Entry.Step.class::isInstance).count();
    }
}
