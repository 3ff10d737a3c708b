package dev.hustings.decision;

import dev.hustings.input.Text;
import dev.hustings.problem.Lineup;
import dev.hustings.trace.Values;
import java.util.Map;
import java.util.Optional;

/** What has been proposed and decided so far in a run, by processors that have since crashed too. */
public interface Ledger {
    Lineup lineup();

    /** The first proposal of each position that has made one. */
    Map<Integer, Object> proposals();

    boolean wasProposed(Object value);

    /** Each value that has been decided, with the first position to decide it, in order. */
    Map<Object, Integer> deciders();

    /** "processor 3 (id 17) decided 5". */
    default String describe(int position, Object value) {
        return lineup().describe(position) + " decided " + Values.describe(value);
    }

    /** Who disagrees, in words, if this decision would make more than {@code most} different ones. */
    default Optional<String> dissent(int position, Object value, int most) {
        if (deciders().size() < most || deciders().containsKey(value)) {
            return Optional.empty();
        }
        String others = Text.some(deciders().entrySet(), first -> describe(first.getValue(), first.getKey()));
        return Optional.of(describe(position, value) + ", but " + others);
    }
}
