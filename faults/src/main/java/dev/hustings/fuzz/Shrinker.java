package dev.hustings.fuzz;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.faults.Trigger;
import dev.hustings.input.BadInputException;
import dev.hustings.network.Horizon;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes a failing trial smaller: fewer faults, a smaller topology, plainer ids. Any change upsets the schedule, so each
 * candidate gets many seeds to fail again in the same way.
 */
final class Shrinker<R extends Result> {
    private static final int SEEDS_PER_CANDIDATE = 40;
    private static final int DRAWS_PER_SIZE = 2000;

    /** Shrinking stops after this many messages in all, and keeps what it has. */
    private static final long MESSAGE_BUDGET = 20_000_000;

    private final Fuzzer<R> fuzzer;
    private final String symptom;
    private final Horizon horizon;
    private Trial<R> best;
    private long spent;

    Shrinker(Fuzzer<R> fuzzer, Trial<R> failing) {
        this.fuzzer = fuzzer;
        this.best = failing;
        Outcome<R> outcome = failing.run();
        this.symptom = symptomOf(outcome);
        // A candidate that runs far longer is no improvement, and would use up the budget.
        long longest = 4
                        * (outcome.traffic().messages()
                                + outcome.traffic().heartbeats()
                                + outcome.traffic().failedSends())
                + 1000;
        Horizon own = outcome.network().horizon();
        this.horizon = outcome.status() == Status.INCOMPLETE
                ? own
                : own.withMessages(Math.min(longest, own.messages().orElse(longest)));
    }

    Trial<R> shrink() {
        shrinkTopology();
        boolean shrunk = true;
        while (shrunk) {
            shrunk = simpler(best.scenario()).anyMatch(this::adoptWithSomeSeed);
        }
        return best;
    }

    /** Ids and faults do not carry over to another size, so the search for a failure starts afresh there. */
    private void shrinkTopology() {
        for (Topology smaller : best.scenario().network().topology().smaller()) {
            Fuzzer<R> there = fuzzer.on(smaller);
            for (int draw = 0; draw < DRAWS_PER_SIZE && spent < MESSAGE_BUDGET / 2; draw++) {
                try {
                    if (adopt(there.trial(draw))) {
                        return;
                    }
                } catch (BadInputException doesNotFitThatSize) {
                    break;
                }
            }
        }
    }

    private Stream<Scenario<R>> simpler(Scenario<R> scenario) {
        Network<R> network = scenario.network();
        List<Scenario<R>> candidates = new ArrayList<>();
        for (int i = 0; i < scenario.faults().size(); i++) {
            Fault fault = scenario.faults().get(i);
            candidates.add(replacing(scenario, i, List.of()));
            if (fault.target() instanceof Links.Listed listed && listed.pairs().size() > 1) {
                for (List<Links.Pair> fewer : fewer(listed.pairs())) {
                    candidates.add(replacing(scenario, i, List.of(fault.on(new Links.Listed(fewer)))));
                }
            }
            if (!(fault.trigger() instanceof Trigger.AtStart)) {
                candidates.add(replacing(scenario, i, List.of(fault.when(new Trigger.AtStart()))));
            }
        }
        if (!network.initiators().equals(Initiators.ALL)) {
            candidates.add(scenario.withNetwork(network.withInitiators(Initiators.ALL)));
        }
        if (network.ids() instanceof Ids.Listed listed) {
            List<Long> sorted = listed.ids().stream().sorted().toList();
            var ranks = new Ids.Listed(listed.ids().stream()
                    .map(id -> Collections.binarySearch(sorted, id) + 1L)
                    .toList());
            if (!ranks.equals(listed)) {
                candidates.add(scenario.withNetwork(network.withIds(ranks)));
            }
        }
        return candidates.stream();
    }

    private boolean adoptWithSomeSeed(Scenario<R> candidate) {
        long seed = candidate.network().seed();
        for (int offset = 0; offset < SEEDS_PER_CANDIDATE && spent < MESSAGE_BUDGET; offset++) {
            try {
                if (adopt(best.with(candidate.withSeed(seed + offset)))) {
                    return true;
                }
            } catch (BadInputException notAValidPlan) {
                return false;
            }
        }
        return false;
    }

    private boolean adopt(Trial<R> candidate) {
        Network<R> network = candidate.scenario().network();
        Outcome<R> outcome = candidate
                .with(candidate.scenario().withNetwork(network.withHorizon(horizon)))
                .run();
        spent += outcome.traffic().messages()
                + outcome.traffic().heartbeats()
                + outcome.network().topology().size();
        boolean failsAlike = Trial.fails(outcome) && symptomOf(outcome).equals(symptom);
        if (failsAlike) {
            best = candidate;
        }
        return failsAlike;
    }

    /** Either half of a long list, or a short one without one of its items. */
    private static <T> List<List<T>> fewer(List<T> items) {
        int size = items.size();
        if (size > 16) {
            return List.of(items.subList(0, size / 2), items.subList(size / 2, size));
        }
        return IntStream.range(0, size)
                .mapToObj(gap -> Stream.concat(
                                items.stream().limit(gap), items.stream().skip(gap + 1L))
                        .toList())
                .toList();
    }

    private static <R extends Result> Scenario<R> replacing(Scenario<R> scenario, int index, List<Fault> with) {
        List<Fault> faults = new ArrayList<>(scenario.faults());
        faults.remove(index);
        faults.addAll(index, with);
        return new Scenario<>(scenario.network(), faults);
    }

    private static String symptomOf(Outcome<?> outcome) {
        return outcome.diagnosis()
                .violation()
                .map(Violation::property)
                .orElse(outcome.status().toString());
    }
}
