package dev.hustings.papers;

import dev.hustings.sweep.Plot;
import dev.hustings.sweep.Table;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * What one experiment shows.
 *
 * @param tables by caption, in order
 */
public record Findings(String title, List<Map.Entry<String, Table>> tables, List<Claim> claims, Plot plot) {
    public boolean allHold() {
        return claims.stream().allMatch(Claim::holds);
    }

    /** The tables and claims as text; the claims without verdicts unless {@code judged}. */
    public String describe(boolean judged) {
        var text = new StringJoiner("\n\n").add(title + "\n" + "=".repeat(title.length()));
        tables.forEach(table -> text.add(table.getKey() + ":\n" + table.getValue()));
        var verdicts = new Table("verdict", "claim", "measured");
        for (Claim claim : claims) {
            verdicts.add(List.of(judged ? claim.verdict() : "unjudged", claim.statement(), claim.measured()));
        }
        return text.add(verdicts.toString()).toString();
    }

    @Override
    public String toString() {
        return describe(true);
    }
}
