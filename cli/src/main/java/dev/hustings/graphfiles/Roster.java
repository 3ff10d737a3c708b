package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** In GraphML and GML each node is declared once, before or after its edges. This holds a file to that. */
final class Roster {
    private final Set<String> declared = new HashSet<>();
    private final Map<String, Integer> awaited = new LinkedHashMap<>();
    private final BiFunction<Integer, String, BadInputException> refusal;

    /** {@code refusal} takes one of the places given to the other methods, and a reason. */
    Roster(BiFunction<Integer, String, BadInputException> refusal) {
        this.refusal = refusal;
    }

    /** Returns the id of a node that is declared at this place. */
    String node(@Nullable String id, int place) {
        if (id == null || id.isBlank()) {
            throw refusal.apply(place, "this node has no id");
        }
        if (!declared.add(id)) {
            throw refusal.apply(place, "an earlier node also has the id " + Text.quoted(id));
        }
        awaited.remove(id);
        return id;
    }

    /** Returns the id that an edge gives at this place as its "source" or its "target". */
    String end(String which, @Nullable String id, int place) {
        if (id == null || id.isBlank()) {
            throw refusal.apply(place, "this edge has no " + which);
        }
        if (!declared.contains(id)) {
            awaited.putIfAbsent(id, place);
        }
        return id;
    }

    void requireAllDeclared() {
        awaited.forEach((id, place) -> {
            throw refusal.apply(place, "this edge ends at " + Text.quoted(id) + ", but no node has that id");
        });
    }
}
