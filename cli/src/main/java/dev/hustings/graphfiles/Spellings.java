package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An edge list declares no nodes, so a slip in one cell would silently add a node. This refuses the slips that can be
 * noticed. An id in double quotes is taken as it is.
 */
final class Spellings {
    private static final Pattern MISSING_VALUE =
            Pattern.compile("(?i)nan|n/a|null|[-–—?]++|-?inf(?:inity)?|" + Row.CELL_ERROR);
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("(-?\\d++)\\.0++");
    private static final Pattern PADDING = Pattern.compile("^\\+?0*(?=\\d++$)|\\.$");
    private static final Pattern ROUNDED = Pattern.compile("-?\\d(?:\\.\\d++)?[eE][-+]\\d++");

    private final Map<String, String> idsByField = new HashMap<>();
    private final Map<String, String> idsByPlainForm = new HashMap<>();

    /** The id of the node in this column. */
    String id(Row row, int column) {
        return idsByField.computeIfAbsent(
                row.fields().get(column),
                field -> field.startsWith("\"") ? row.name(column) : checked(row.name(column)));
    }

    boolean isNode(String field) {
        return idsByField.containsKey(field);
    }

    private String checked(String written) {
        if (MISSING_VALUE.matcher(written).matches() || ROUNDED.matcher(written).matches()) {
            throw new BadInputException(Text.quoted(written)
                    + " looks like a missing or rounded value; if it is a node's id, put it in double quotes");
        }
        // Data frames write a column of whole numbers as 1.0, 2.0.
        Matcher whole = WHOLE_WITH_POINT.matcher(written);
        String id = whole.matches() ? whole.group(1) : written;
        String plain = PADDING.matcher(
                        Normalizer.normalize(id, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT))
                .replaceAll("");
        String earlier = idsByPlainForm.putIfAbsent(plain, id);
        if (earlier != null && !earlier.equals(id)) {
            throw new BadInputException(Text.quoted(id) + " looks like another spelling of " + Text.quoted(earlier)
                    + "; spell them alike, or put them in double quotes if they are two nodes");
        }
        return id;
    }
}
