package dev.hustings.leadership;

import dev.hustings.input.Text;
import dev.hustings.outcome.Summary;
import dev.hustings.problem.Result;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Who led in a run.
 *
 * @param all every term that was gained, in order
 * @param informed how many processors know the latest charter
 */
public record Reigns(List<Reign> all, int informed, int processors) implements Result {
    /** One term, from the moment it was gained. */
    public record Reign(String election, int position, long id, long token, Duration from) {}

    public Reigns {
        all = List.copyOf(all);
    }

    /** The last term of each election. */
    public List<Reign> last() {
        Map<String, Reign> last = new TreeMap<>();
        all.forEach(reign -> last.put(reign.election(), reign));
        return List.copyOf(last.values());
    }

    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put(
                "leader",
                all.isEmpty() ? "none" : Text.some(last(), reign -> reign.id() + " with token " + reign.token()));
        lines.put("known to", Text.grouped(informed) + " of " + Text.counted(processors, "processor"));
        lines.put(
                "terms",
                all.isEmpty()
                        ? "none"
                        : Text.some(
                                all,
                                reign -> reign.token() + " to id " + reign.id() + " at " + Summary.time(reign.from())));
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("leaders", last().stream().map(Reign::id).distinct().sorted().toList());
        facts.put("informed", informed);
        facts.put("tokens", all.stream().map(Reign::token).toList());
        return facts;
    }
}
