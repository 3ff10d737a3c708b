package dev.hustings.views;

import dev.hustings.decision.Decisions;
import dev.hustings.problem.Result;
import java.util.LinkedHashMap;
import java.util.Map;

/** How an atomic commitment ended, and the group that it ran on. */
public record CommitResult(Decisions decisions, GroupResult group) implements Result {
    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>(decisions.summary());
        lines.putAll(group.summary());
        lines.remove("multicasts");
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>(decisions.facts());
        facts.putAll(group.facts());
        return facts;
    }
}
