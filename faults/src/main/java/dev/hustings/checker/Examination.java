package dev.hustings.checker;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Injector;
import dev.hustings.injection.Plan;
import dev.hustings.problem.Result;
import dev.hustings.replay.Trace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** The check of one network: one order of ids, and one set of dead links. */
final class Examination<R extends Result> {
    /**
     * A counterexample.
     *
     * @param decisive whether it settles the check. A stall under broken assumptions does not: it is to be expected,
     *     and a broken property would say more.
     */
    record Finding<R extends Result>(Trace<R> trace, boolean decisive) {}

    /**
     * What the examination came to.
     *
     * @param excused the broken assumptions, if progress was not demanded because of them
     * @param unused the faults that took effect on no schedule
     */
    record Report<R extends Result>(
            Optional<Finding<R>> finding,
            OptionalInt mostMessages,
            boolean clockWasRead,
            List<String> excused,
            List<String> unused) {}

    private final Plan<R> plan;
    private Model model;
    private final int threads;
    private final Budget budget;
    private final boolean assumptionsHold;
    private final boolean progressIsDemanded;

    Examination(Scenario<R> scenario, boolean countsMessages, int threads, Budget budget) {
        this.plan = Plan.of(scenario);
        this.threads = threads;
        this.budget = budget;
        Setup<R> setup = plan.setup();
        List<FaultKind> beyond = setup.beyondTolerance(plan.kinds());
        this.assumptionsHold = setup.brokenAssumptions(plan.kinds()).isEmpty();
        this.progressIsDemanded =
                beyond.isEmpty() || !setup.assumptions().safeUnder().containsAll(beyond);
        this.model = new Model(plan, countsMessages && assumptionsHold, false);
    }

    Report<R> run(boolean mayReduce) {
        boolean reduces = mayReduce && plan.setup().problem().ignoresOutputOrder();
        var search = new Search(model, reduces, assumptionsHold, threads, budget);
        search.run();
        if (model.needsTime()) {
            // Keeping the time makes each moment a state of its own, so only protocols that read it pay for that.
            model = new Model(plan, model.countsMessages, true);
            return run(reduces);
        }
        int violation = search.violation.get();
        int stall = search.stall.get();
        Optional<Finding<R>> finding = Optional.empty();
        if (violation != Search.NONE) {
            finding = Optional.of(
                    new Finding<>(pathTo(search, violation).endingIn(violation).shrink(), true));
        } else if (stall != Search.NONE && assumptionsHold) {
            finding = Optional.of(new Finding<>(pathTo(search, stall).endingIn(stall), true));
        } else {
            Optional<Trace<R>> stuck = stall == Search.NONE
                    ? Optional.empty()
                    : Optional.of(pathTo(search, stall).endingIn(stall));
            if (search.isComplete() && model.mayCycle() && (reduces || (stuck.isEmpty() && progressIsDemanded))) {
                var graph = new StateGraph(search);
                if (!reduces) {
                    stuck = Livelocks.find(graph, plan.setup().problem().isWaitFree())
                            .map(cycle -> pathTo(search, cycle.entry()).loopingOn(cycle));
                } else if (graph.hasCycle()) {
                    // On a cycle the reduction may put a processor off for ever, and it knows nothing of fairness.
                    return run(false);
                }
            }
            finding = stuck.filter(trace -> progressIsDemanded).map(trace -> new Finding<>(trace, assumptionsHold));
        }
        return new Report<>(
                finding,
                model.countsMessages ? OptionalInt.of(search.mostMessages.get()) : OptionalInt.empty(),
                model.clockWasRead,
                progressIsDemanded ? List.of() : plan.setup().brokenAssumptions(plan.kinds()),
                unusedFaults());
    }

    private List<String> unusedFaults() {
        List<Fault> untriggered = new ArrayList<>(plan.faults());
        for (int number = 0; number < model.weathers.size(); number++) {
            untriggered.retainAll(model.weathers.get(number).key.pending().untriggered());
        }
        List<Filter> unmatched = new ArrayList<>(plan.typeNames());
        for (int number = 0; number < model.stimuli.size() && !unmatched.isEmpty(); number++) {
            if (model.stimuli.get(number).event instanceof Event.Arrival arrival) {
                unmatched.removeIf(filter -> filter.accepts(arrival.message()));
            }
        }
        return Injector.unused(model.topology, untriggered, unmatched);
    }

    private Counterexamples<R> pathTo(Search search, int state) {
        return new Counterexamples<>(plan.setup(), search, state);
    }
}
