package dev.hustings.report;

import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Summary;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The summary that the command line prints, cut to the size of the page.
 *
 * @param caption for a check or a fuzzing, what the run beneath it is
 */
record Account(String status, String headline, List<Line> lines, String caption) {
    private static final int MOST_LINES = 24;
    private static final int LONGEST_LINE = 1000;

    record Line(String label, String text) {
        Line {
            label = Embedded.cut(label.strip(), 40);
            text = Embedded.cut(text, LONGEST_LINE);
        }
    }

    static Account of(Outcome<?> outcome) {
        return of(outcome.status(), Summary.of(outcome), "");
    }

    static Account of(Enum<?> status, Summary summary, String caption) {
        List<Line> lines = summary.lines().stream()
                .limit(MOST_LINES)
                .map(line -> new Line(line.label(), line.text()))
                .toList();
        return new Account(status.toString(), Embedded.cut(summary.subject(), LONGEST_LINE), lines, caption);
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
