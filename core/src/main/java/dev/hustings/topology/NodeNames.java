package dev.hustings.topology;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ids and labels of a graph's nodes, and the names that users type for them. A name is the id, with underscores for
 * whatever would be misread in a list of links such as {@code a-b,c>d}.
 */
final class NodeNames {
    private static final Pattern SEPARATORS = Pattern.compile("[\\p{Z}\\p{Cc},;|>\\u2013]+|-$");
    /** What stands for something else where a processor is expected. */
    private static final Pattern KEYWORD = Pattern.compile("(?i)all|source|(random|any):.*");

    private final List<String> ids;
    private final List<String> labels;
    private final String[] names;
    private final Map<String, Integer> positions = new HashMap<>();
    /** The positions whose ids hold separators, longest id first. */
    private final List<Integer> respelled = new ArrayList<>();

    NodeNames(List<String> ids, List<String> labels) {
        this.ids = ids;
        this.labels = labels;
        this.names = ids.toArray(String[]::new);
        for (int position = 0; position < names.length; position++) {
            positions.put(names[position], position);
        }
        for (int position = 0; position < names.length; position++) {
            String id = ids.get(position);
            String plain = withoutFalseJoints(SEPARATORS.matcher(id).replaceAll("_"));
            if (!plain.equals(id)) {
                respelled.add(position);
                rename(position, plain);
            }
            if (KEYWORD.matcher(plain).matches()) {
                rename(position, "_" + plain);
            }
        }
        respelled.sort(Comparator.comparingInt(position -> -ids.get(position).length()));
    }

    String id(int position) {
        return ids.get(position);
    }

    String label(int position) {
        return labels.get(position);
    }

    String name(int position) {
        return names[position];
    }

    /** The position of the node with this name or id. */
    int position(String typed, String graph) {
        String name = typed.strip();
        Integer position = positions.get(name);
        if (position != null) {
            return position;
        }
        List<Integer> labelled = IntStream.range(0, names.length)
                .filter(at -> labels.get(at).equalsIgnoreCase(name))
                .boxed()
                .toList();
        throw new BadInputException(graph + " has no node with the id " + Text.quoted(name) + "; "
                + (labelled.isEmpty()
                        ? "its ids are " + Text.some(Arrays.asList(names), id -> id)
                        : "name the node with that label by its id: " + Text.some(labelled, this::name)));
    }

    String replaceIds(String typed) {
        String text = typed;
        for (int position : respelled) {
            if (text.contains(id(position))) {
                text = text.replaceAll(
                        "(?<![^-\\s,;|>])" + Pattern.quote(id(position)) + "(?![^-\\s,;|>])",
                        Matcher.quoteReplacement(names[position]));
            }
        }
        return text;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NodeNames that && ids.equals(that.ids) && labels.equals(that.labels);
    }

    @Override
    public int hashCode() {
        return ids.hashCode();
    }

    /** With nodes {@code a} and {@code a-b}, the link {@code a-b-c} could be read in two ways. */
    private String withoutFalseJoints(String id) {
        for (int at = id.indexOf('-', 1); at > 0; at = id.indexOf('-', at + 1)) {
            if (positions.containsKey(id.substring(0, at))) {
                return id.replace('-', '_');
            }
        }
        return id;
    }

    private void rename(int position, String wanted) {
        String name = wanted;
        while (positions.putIfAbsent(name, position) != null) {
            name += "_" + position;
        }
        names[position] = name;
    }
}
