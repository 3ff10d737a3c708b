package dev.hustings.decision;

import dev.hustings.input.Text;
import dev.hustings.problem.Result;
import dev.hustings.trace.Values;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * How a decision task ended.
 *
 * @param byPosition the decision of each processor that made one, even if it crashed afterwards
 */
public record Decisions(SortedMap<Integer, Object> byPosition, int processors) implements Result {
    public Decisions {
        byPosition = Collections.unmodifiableSortedMap(new TreeMap<>(byPosition));
    }

    /** The different values that were decided, in order of position. */
    public List<Object> distinct() {
        return byPosition.values().stream().distinct().toList();
    }

    /**
     * The value that all who decided agree on.
     *
     * @throws IllegalStateException if there is none, or more than one
     */
    public Object value() {
        List<Object> values = distinct();
        if (values.size() != 1) {
            throw new IllegalStateException("this run has no single decision; its decisions are " + values);
        }
        return values.get(0);
    }

    @Override
    public Map<String, String> summary() {
        List<Object> values = distinct();
        String everyone = Text.counted(processors, "processor");
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put(
                values.size() == 1 ? "decision" : "decisions",
                values.isEmpty() ? "none" : Text.some(values, Values::describe));
        lines.put(
                "decided by",
                byPosition.size() == processors
                        ? "all " + everyone
                        : Text.grouped(byPosition.size()) + " of " + everyone);
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        return Map.of(
                "decisions",
                byPosition.values().stream()
                        .map(value ->
                                value instanceof Number || value instanceof Boolean ? value : Values.describe(value))
                        .toList());
    }
}
