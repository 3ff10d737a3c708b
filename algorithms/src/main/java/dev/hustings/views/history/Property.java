package dev.hustings.views.history;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The properties of Babaoglu et al., under their numbers in the paper. A trailing letter marks a variant that a real
 * system can keep where a crash or a merge defeats the printed one.
 */
public enum Property {
    PARTIAL_ORDER("3.1", "the order of views has no cycle"),
    SELF_INCLUSION("3.2", "a process installs only views that contain it"),
    INTERSECTION("3.3", "all who are named in a view and its successor deliver the same set in the first"),
    INTERSECTION_OF_SURVIVORS("3.3s", "all who go from one view to the same next view deliver the same set in it"),
    UNIQUENESS("3.4", "all deliveries of a message fall in one view"),
    INTEGRITY("3.5", "no delivery is repeated or invented, and a sender that stays delivers its own messages"),
    DISJOINT_CONCURRENT_VIEWS("4.1", "concurrent views are disjoint"),
    DISJOINT_DESPITE_CRASHES("4.1c", "concurrent views are disjoint, crediting the crashed with the views they missed"),
    CLOSURE_OF_INSTALLATION("C4.1", "every member of an installed view installs it or crashes"),
    SEPARATION_OF_PATHS("C4.2", "no view follows another both directly and indirectly"),
    PROCESS_AGREEMENT("VSC7", "the successors of one view have equal or disjoint members"),
    NESTED_CONCURRENT_VIEWS("Q", "concurrent views are disjoint, or one is a proper subset of the other"),
    NESTED_SUCCESSORS("Qs", "the successors of one view are disjoint, or one is a proper subset of the other");

    /** What {@code views-strong} keeps. In a run without crashes it keeps every property. */
    public static final Set<Property> STRONG =
            viewSynchronyAnd(DISJOINT_DESPITE_CRASHES, CLOSURE_OF_INSTALLATION, PROCESS_AGREEMENT);

    /** What {@code views-quasi} keeps. */
    public static final Set<Property> QUASI = viewSynchronyAnd(NESTED_SUCCESSORS);

    public static final Set<Property> ALL = viewSynchronyAnd(values());

    private final String label;
    private final String statement;

    Property(String label, String statement) {
        this.label = label;
        this.statement = statement;
    }

    /** Reads a list of labels, in which {@code all}, {@code strong} and {@code quasi} stand for those sets. */
    public static Set<Property> parse(String list) {
        Map<String, Set<Property>> known = new LinkedHashMap<>();
        known.put("all", ALL);
        known.put("strong", STRONG);
        known.put("quasi", QUASI);
        ALL.forEach(property -> known.put(property.label, Set.of(property)));
        Set<Property> chosen = EnumSet.noneOf(Property.class);
        for (String typed : Text.items(list)) {
            chosen.addAll(Names.find("property", typed, known.entrySet(), Map.Entry::getKey)
                    .getValue());
        }
        if (chosen.isEmpty()) {
            throw new BadInputException("name at least one property, or all, strong or quasi");
        }
        return chosen;
    }

    /** The short name, such as "3.3s". */
    public String label() {
        return label;
    }

    public String statement() {
        return statement;
    }

    /** Whether later events can mend a breach, so that only a finished run can be judged by it. */
    public boolean needsFinishedRun() {
        return switch (this) {
            case INTERSECTION,
                    DISJOINT_CONCURRENT_VIEWS,
                    DISJOINT_DESPITE_CRASHES,
                    CLOSURE_OF_INSTALLATION,
                    NESTED_CONCURRENT_VIEWS -> true;
            default -> false;
        };
    }

    private static Set<Property> viewSynchronyAnd(Property... more) {
        Set<Property> all = EnumSet.of(PARTIAL_ORDER, SELF_INCLUSION, INTERSECTION_OF_SURVIVORS, UNIQUENESS, INTEGRITY);
        all.add(SEPARATION_OF_PATHS);
        all.addAll(List.of(more));
        return Collections.unmodifiableSet(all);
    }
}
