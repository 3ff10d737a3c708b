package dev.hustings.faults;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.topology.Topology;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads links as people type them. */
final class LinksSpec {
    private static final Pattern SPACED_JOINT = Pattern.compile("\\s*(->|[-\\u2013>])\\s*");

    private LinksSpec() {}

    static Links parse(String typed, Topology topology) {
        if (typed.strip().equalsIgnoreCase("all")) {
            return Links.all();
        }
        Optional<String> count = Text.after("random:", typed);
        if (count.isPresent()) {
            return Links.random(Text.count("the number of random links", count.get(), 0));
        }
        if (typed.contains("|")) {
            return Links.across(Pattern.compile("\\|")
                    .splitAsStream(typed)
                    .map(side ->
                            Text.items(side).stream().map(topology::position).collect(Collectors.toSet()))
                    .filter(side -> !side.isEmpty())
                    .toList());
        }
        String plain =
                SPACED_JOINT.matcher(typed).replaceAll(joint -> joint.group(1).endsWith(">") ? ">" : "-");
        var listed = new Links.Listed(
                Text.items(plain).stream().map(link -> pair(link, topology)).toList());
        if (listed.channels(topology).isEmpty()) {
            throw new BadInputException("no link is named; a link looks like 3-4");
        }
        return listed;
    }

    // A processor's name in a file may hold hyphens, so each one is tried as the joint.
    private static Links.Pair pair(String link, Topology topology) {
        char joint = link.contains(">") ? '>' : '-';
        BadInputException refusal = null;
        for (int at = link.indexOf(joint, 1); at > 0 && at < link.length() - 1; at = link.indexOf(joint, at + 1)) {
            try {
                return new Links.Pair(
                        topology.position(link.substring(0, at)),
                        topology.position(link.substring(at + 1)),
                        joint == '-');
            } catch (BadInputException e) {
                refusal = e;
            }
        }
        throw refusal != null
                ? refusal
                : new BadInputException(
                        Text.quoted(link) + " is not a link; write 3-4 for both directions, or 3>4 for one");
    }
}
