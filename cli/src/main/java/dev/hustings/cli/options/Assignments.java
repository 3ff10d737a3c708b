package dev.hustings.cli.options;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The values of an option that may be repeated, each of the form KEY=VALUE. */
public final class Assignments {
    private Assignments() {}

    /** Refuses a key that is given twice in any spelling, since one of its values would be dropped. */
    public static Map<String, String> parse(String option, List<String> typed) {
        Map<String, String> values = new LinkedHashMap<>();
        Set<String> seen = new HashSet<>();
        for (String assignment : typed) {
            String[] sides = assignment.split("=", 2);
            if (sides.length < 2 || sides[0].isBlank()) {
                throw new BadInputException(option + " takes KEY=VALUE, not " + Text.quoted(assignment));
            }
            if (!seen.add(Names.plain(sides[0]))) {
                throw new BadInputException(option + ": " + Text.quoted(sides[0]) + " is given twice; leave one out");
            }
            values.put(sides[0].strip(), sides[1]);
        }
        return values;
    }
}
