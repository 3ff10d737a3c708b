package dev.hustings.graphfiles;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.text.Normalizer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A file's text, with one kind of line end and of space, and the means to say where in it something is wrong. */
record Source(String file, String text) {
    /** How deeply brackets may nest. The parsers recurse, so there has to be a limit. */
    static final int DEEPEST = 100;

    static final String TOO_DEEP = "brackets are nested more than " + DEEPEST + " deep";
    static final String SECOND_GRAPH = "a second graph begins here; keep one graph in a file";

    private static final Pattern ODD_SPACE = Pattern.compile("[\\p{Z}\\uFEFF\\u200B\\x1A&&[^ ]]");
    private static final Pattern PARSER_LINE = Pattern.compile("line (\\d+):\\d+ ");

    Source {
        // Some systems save an accent apart from its letter, but keyboards give the two as one.
        text = Normalizer.normalize(text, Normalizer.Form.NFC)
                .replace("\r\n", "\n")
                .replace('\r', '\n');
        text = ODD_SPACE.matcher(text).replaceAll(" ");
    }

    BadInputException refusal(int line, String why) {
        return new BadInputException(why).at(file + ":" + line);
    }

    BadInputException refusalAt(int offset, String why) {
        return refusal(lineAt(offset), why);
    }

    /** A syntax error that one of JGraphT's parsers found in the text from {@code offset} on. */
    BadInputException syntaxError(Format format, RuntimeException error, int offset) {
        Matcher reported = PARSER_LINE.matcher(String.valueOf(error.getMessage()));
        int line = lineAt(offset) + (reported.find() ? Integer.parseInt(reported.group(1)) - 1 : 0);
        String words = text.lines().skip(line - 1L).findFirst().orElse("").strip();
        return refusal(line, "this is not valid " + format + ", at or just before " + Text.quoted(words));
    }

    /** Does the work, and places any refusal at the line that holds {@code offset}. */
    void at(int offset, Runnable work) {
        try {
            work.run();
        } catch (BadInputException e) {
            throw e.at(file + ":" + lineAt(offset));
        }
    }

    int lineAt(int offset) {
        return 1
                + (int) text.chars()
                        .limit(offset)
                        .filter(letter -> letter == '\n')
                        .count();
    }

    /** Copies the line ends of a stretch of the text, so that a rewritten form of it keeps its lines. */
    void copyLineEnds(int from, int to, StringBuilder rewritten) {
        for (int at = from; at < to; at++) {
            if (text.charAt(at) == '\n') {
                rewritten.append('\n');
            }
        }
    }
}
