package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One line of an edge list, split into fields. If it has a comma, a semicolon or a tab, the first of those is its
 * separator, and fields may hold spaces. Otherwise any run of white space separates.
 *
 * @param offset where the line begins in the file
 * @param separator a comma, a semicolon, a tab, or a space for any other white space
 */
record Row(int offset, List<String> fields, char separator) {
    /** What a spreadsheet shows in place of a value. It begins like a comment, but is none. */
    static final String CELL_ERROR = "#(?:N/A|NAME\\?|(?:REF|VALUE|NUM|NULL|DIV/0)!)";

    private static final String COMMENT = "(?!" + CELL_ERROR + ")(?:#|//)";
    private static final String QUOTED = "\"(?:[^\"]++|\"\")*+\"";
    /** Comment lines, Excel's note of its separator, and comments or NetworkX's attributes at the end of a line. */
    private static final Pattern IGNORED = Pattern.compile(
            "(" + QUOTED + ")|^\\s*+(?:" + COMMENT + "|%|sep=.$).*+|(?<=[\\s,;])(?:" + COMMENT
                    + ".*+|\\{(?:}|['\"].*})\\s*+$)",
            Pattern.DOTALL);

    private static final Pattern SEPARATOR =
            Pattern.compile("\\s*+(?:" + QUOTED + "|[^,;\\t])*+(?:\\t[ \\t]*+(?=[,;]))?([,;\\t])");
    private static final Pattern WORD = Pattern.compile(QUOTED + "(?!\\S)|\\S++");
    /** A link as people draw it: {@code a -- b}, {@code a->b}, {@code a - b} or {@code 3-4}. */
    private static final Pattern JOINT =
            Pattern.compile("(?<!\\s)(?:\\s++(?:[-\\u2013]|--)\\s++|\\s*+<?--?>\\s*+)|(?<=^\\d{1,18})--?(?=\\d++$)");

    private static final Set<String> ARROWS = Set.of("-", "--", "->");
    private static final Pattern WHOLLY_QUOTED = Pattern.compile(QUOTED);
    private static final Pattern UNCLEAR =
            Pattern.compile("\".*|.*[,;\\t].*|[-\\d.]++(?: ++[-\\d.]++)++", Pattern.DOTALL);

    /** Its fields are as written, quotes included. A blank line or a comment has none. */
    static Row of(int offset, String line) {
        String text = IGNORED.matcher(line).replaceAll("$1");
        int end = text.length();
        while (end > 0 && " \t,;".indexOf(text.charAt(end - 1)) >= 0) {
            end--;
        }
        text = text.substring(0, end);
        Matcher separator = SEPARATOR.matcher(text);
        if (separator.lookingAt()) {
            char mark = separator.group(1).charAt(0);
            return new Row(offset, split(text, mark), mark);
        }
        List<String> drawn = text.contains("\"") ? List.of() : List.of(JOINT.split(text.strip(), -1));
        return new Row(offset, drawn.size() > 1 ? drawn : words(text), ' ');
    }

    /** Without the empty fields between tabs that only line columns up, as they must if there are too many fields. */
    Row within(int columns) {
        return separator == '\t' && fields.size() > columns
                ? new Row(
                        offset,
                        fields.stream().filter(field -> !field.isEmpty()).toList(),
                        separator)
                : this;
    }

    /** The field without its quotes. */
    String name(int column) {
        String field = fields.get(column);
        if (WHOLLY_QUOTED.matcher(field).matches()) {
            return field.substring(1, field.length() - 1).replace("\"\"", "\"").strip();
        }
        if (UNCLEAR.matcher(field).matches()) {
            throw new BadInputException("cannot tell whether " + Text.quoted(field)
                    + " is one node; use one kind of separator on a line, or put the id in double quotes");
        }
        return field;
    }

    private static List<String> words(String text) {
        return WORD.matcher(text)
                .results()
                .map(MatchResult::group)
                .filter(word -> !ARROWS.contains(word))
                .toList();
    }

    private static List<String> split(String text, char separator) {
        List<String> fields = new ArrayList<>();
        boolean quoted = false;
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || (text.charAt(at) == separator && !quoted)) {
                fields.add(text.substring(start, at).strip());
                start = at + 1;
            } else if (text.charAt(at) == '"') {
                quoted = !quoted;
            }
        }
        return fields;
    }
}
