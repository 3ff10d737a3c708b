package dev.hustings.checker;

import dev.hustings.engine.Setup;
import dev.hustings.problem.Judge;
import dev.hustings.random.Dice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One distinct record of outputs, with the judge's verdicts on it. Interned. */
final class History {
    /**
     * Unless {@code orderMatters}, histories are the same if each processor's outputs are, and {@code order} is one way in
     * which they came about.
     */
    record Key(Map<Integer, List<Object>> byProcessor, List<Move.Output> order, boolean orderMatters) {

        Key with(Move.Output output) {
            Map<Integer, List<Object>> outputs = new HashMap<>(byProcessor);
            outputs.merge(output.position(), List.of(output.value()), Key::join);
            return new Key(outputs, join(order, List.of(output)), orderMatters);
        }

        private static <T> List<T> join(List<T> first, List<T> second) {
            return Stream.concat(first.stream(), second.stream()).toList();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key
                    && (orderMatters ? order.equals(key.order) : byProcessor.equals(key.byProcessor));
        }

        @Override
        public int hashCode() {
            int hash = orderMatters ? order.hashCode() : 0;
            for (var outputs : byProcessor.entrySet()) {
                hash += (int) Dice.mix(outputs.getKey(), outputs.getValue().hashCode());
            }
            return hash;
        }
    }

    final int number;
    final Key key;
    final boolean violated;
    final Map<Move.Output, History> longer = new ConcurrentHashMap<>(2);
    private final Judge<Object, ?> judge;

    History(int number, Key key, Setup<?> setup) {
        this.number = number;
        this.key = key;
        this.judge = setup.newJudge();
        boolean broken = false;
        for (Move.Output output : key.order()) {
            broken |= judge.observe(output.position(), output.value()).isPresent();
        }
        this.violated = broken || judge.review(position -> false).isPresent();
    }

    synchronized boolean meetsGoal(IntPredicate crashed) {
        return judge.isGoalMet(crashed);
    }

    synchronized boolean concludesBadly(IntPredicate crashed) {
        return judge.conclude(crashed).isPresent();
    }
}
