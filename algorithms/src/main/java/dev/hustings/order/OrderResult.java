package dev.hustings.order;

import dev.hustings.input.Text;
import dev.hustings.problem.Result;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;

/**
 * How a totally ordered group fared.
 *
 * @param delivered the length of the final order, in payloads
 * @param confirmations final deliveries of packets away from the sequencer, which is always right
 * @param hits those of them that confirmed the oldest optimistic delivery
 * @param failovers how often the sequencer was replaced
 * @param snapshots how often a member was left behind and restored
 * @param refused payloads that were refused to their senders
 */
public record OrderResult(long delivered, long confirmations, long hits, int failovers, long snapshots, long refused)
        implements Result {
    /** The share of optimistic deliveries that were right; 1 if there were none. */
    public double hitRate() {
        return confirmations == 0 ? 1 : (double) hits / confirmations;
    }

    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        lines.put(
                "ordered",
                Text.counted(delivered, "payload") + (refused == 0 ? "" : ", " + Text.grouped(refused) + " refused"));
        lines.put(
                "hit rate",
                confirmations == 0
                        ? "no guesses"
                        : String.format(Locale.ROOT, "%.1f%% of %,d guesses", 100 * hitRate(), confirmations));
        lines.put("recovery", Text.counted(failovers, "failover") + ", " + Text.counted(snapshots, "snapshot"));
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("ordered", delivered);
        facts.put("hitRate", hitRate());
        facts.put("failovers", failovers);
        facts.put("snapshots", snapshots);
        facts.put("refused", refused);
        return facts;
    }
}
