package dev.hustings.decision;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.trace.Values;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Keeps the ledger of one run, and holds each decision to its task's rule. */
final class DecisionJudge implements Judge<Stance, Decisions>, Ledger {
    private final DecisionTask.Rule rule;
    private final Lineup lineup;
    private final Map<Integer, Object> proposals = new TreeMap<>();
    private final Set<Object> proposed = new HashSet<>();
    private final SortedMap<Integer, Object> decisions = new TreeMap<>();
    private final Map<Object, Integer> deciders = new LinkedHashMap<>();
    private final BitSet undecided = new BitSet();

    DecisionJudge(DecisionTask.Rule rule, Lineup lineup) {
        this.rule = rule;
        this.lineup = lineup;
        lineup.initiators().forEach(undecided::set);
    }

    @Override
    public Optional<Violation> observe(int position, Stance stance) {
        Object value = stance.value();
        Object earlier = decisions.get(position);
        if (stance instanceof Stance.Proposed) {
            proposals.putIfAbsent(position, value);
            proposed.add(value);
            undecided.set(position, earlier == null);
            return Optional.empty();
        }
        if (earlier != null) {
            return stance instanceof Stance.Recalled && earlier.equals(value)
                    ? Optional.empty()
                    : Optional.of(new Violation(
                            DecisionTask.INTEGRITY,
                            describe(position, earlier) + ", and then " + Values.describe(value)));
        }
        Optional<Violation> verdict = rule.judge(position, value, this);
        decisions.put(position, value);
        deciders.putIfAbsent(value, position);
        undecided.clear(position);
        return verdict;
    }

    @Override
    public IntStream waiting(IntPredicate crashed) {
        return undecided.stream().filter(crashed.negate());
    }

    @Override
    public Decisions result() {
        return new Decisions(decisions, lineup.size());
    }

    @Override
    public Lineup lineup() {
        return lineup;
    }

    @Override
    public Map<Integer, Object> proposals() {
        return Collections.unmodifiableMap(proposals);
    }

    @Override
    public boolean wasProposed(Object value) {
        return proposed.contains(value);
    }

    @Override
    public Map<Object, Integer> deciders() {
        return Collections.unmodifiableMap(deciders);
    }
}
