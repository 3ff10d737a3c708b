package dev.hustings.chordal;

import dev.hustings.election.Elected;
import dev.hustings.election.ElectionResult;
import dev.hustings.input.Text;
import dev.hustings.topology.StoredGraph;
import dev.hustings.topology.Topology;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * How an election ended in which processors also learn their components.
 *
 * @param components what the followers of each leader learnt, in the order of the election's leaders
 */
public record MembershipResult(ElectionResult election, List<Component> components, Topology topology)
        implements Elected {
    /** A leader's id and its members. They are seen from position 0, so that their offsets are positions. */
    public record Component(long leader, Members members) {}

    private static final int MOST_SHOWN = 4;

    public MembershipResult {
        components = List.copyOf(components);
    }

    /** Whether some processor learnt that others are cut off from it. */
    public boolean partitioned() {
        return components.stream().anyMatch(component -> !component.members().isEveryone());
    }

    @Override
    public Map<String, String> summary() {
        Map<String, String> lines = new LinkedHashMap<>(election.summary());
        if (partitioned()) {
            lines.put("network", "partitioned");
            lines.put("members", largestComponents());
        } else if (!components.isEmpty()) {
            lines.put("network", "not partitioned: every processor is a member");
        }
        return lines;
    }

    @Override
    public Map<String, Object> facts() {
        Map<String, Object> facts = new LinkedHashMap<>(election.facts());
        facts.put("partitioned", partitioned());
        facts.put(
                "members",
                components.stream()
                        .map(component -> component
                                .members()
                                .offsets()
                                .mapToObj(topology::name)
                                .toList())
                        .toList());
        return facts;
    }

    /** Members that are seen from position 0, as users name them. A file's nodes have names that make no ranges. */
    static String describe(Members members, Topology topology) {
        return topology instanceof StoredGraph
                ? "{" + Text.some(members.offsets().boxed().toList(), topology::name) + "}"
                : members.toString();
    }

    private String largestComponents() {
        String shown = components.stream()
                .sorted(Comparator.comparingInt(
                        component -> -component.members().count()))
                .limit(MOST_SHOWN)
                .map(component -> describe(component.members(), topology) + " under id " + component.leader())
                .collect(Collectors.joining("; "));
        int hidden = components.size() - MOST_SHOWN;
        return hidden > 0 ? shown + "; and " + Text.counted(hidden, "more component") : shown;
    }
}
