package dev.hustings.views;

import dev.hustings.input.Text;
import dev.hustings.problem.Result;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * How a group's run ended.
 *
 * @param views those that members were last in, leaving out the blocked and the crashed
 * @param installed how many different views were installed in all
 * @param crashed those that crashed and did not restart
 */
public record GroupResult(
        List<View> views, int installed, long multicasts, long deliveries, List<Member> blocked, List<Member> crashed)
        implements Result {

    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>();
        String last = views.isEmpty() ? "none" : Text.some(views, View::toString);
        lines.put("views", Text.grouped(installed) + " installed; at the end " + last);
        lines.put("multicasts", Text.grouped(multicasts) + " sent, " + Text.grouped(deliveries) + " deliveries");
        if (!blocked.isEmpty()) {
            lines.put("blocked", Text.some(blocked, Member::toString));
        }
        if (!crashed.isEmpty()) {
            lines.put("crashed", Text.some(crashed, Member::toString));
        }
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("views", installed);
        facts.put(
                "finalViews", views.stream().map(view -> names(view.members())).toList());
        facts.put("multicasts", multicasts);
        facts.put("deliveries", deliveries);
        facts.put("blocked", names(blocked));
        facts.put("crashed", names(crashed));
        return facts;
    }

    private static List<String> names(List<Member> members) {
        return members.stream().map(Member::toString).toList();
    }
}
