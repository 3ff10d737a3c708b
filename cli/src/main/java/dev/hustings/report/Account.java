package dev.hustings.report;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The summary that the command line prints, taken apart for the page.
 *
 * @param caption for a check or a fuzzing, what the run beneath it is
 */
record Account(String status, String headline, List<Line> lines, String caption) {
    private static final int MOST_LINES = 24;
    private static final int LONGEST_LINE = 1000;

    /** A line of a {@link Summary}. Its label is padded to ten characters, and is blank if it goes on from above. */
    private static final Pattern LABELLED = Pattern.compile(" {2}(.{10}\\S*) (.*)", Pattern.DOTALL);

    record Line(String label, String text) {
        Line {
            label = Embedded.cut(label.strip(), 40);
            text = Embedded.cut(text, LONGEST_LINE);
        }
    }

    /** {@code result} is anything whose text starts with a {@link Summary}. */
    static Account of(Enum<?> status, Object result, String caption) {
        List<String> text =
                result.toString().lines().takeWhile(line -> !line.isEmpty()).toList();
        List<Line> lines = text.stream()
                .map(LABELLED::matcher)
                .filter(Matcher::matches)
                .map(line -> new Line(line.group(1), line.group(2)))
                .limit(MOST_LINES)
                .toList();
        String headline = text.get(0).replaceFirst(": " + status + "$", "");
        return new Account(status.toString(), Embedded.cut(headline, LONGEST_LINE), lines, caption);
    }

    Account plus(Map<String, String> notes) {
        Stream<Line> added = notes.entrySet().stream().map(note -> new Line(note.getKey(), note.getValue()));
        return new Account(
                status,
                headline,
                Stream.concat(lines.stream(), added.limit(MOST_LINES)).toList(),
                caption);
    }
}
