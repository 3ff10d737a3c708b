package dev.hustings.input;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Internal: reads numbers and lists as people type them, and writes them as people read them. */
public final class Text {
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\s]+");
    private static final Pattern CONTROL_CHARACTERS = Pattern.compile("[\\p{Cc}\\u2028\\u2029]+");
    private static final int LONGEST_QUOTE = 80;
    private static final int LONGEST_LIST = 8;

    private Text() {}

    /** The items of a list separated by commas, semicolons or white space. */
    public static List<String> items(String list) {
        return SEPARATORS.splitAsStream(list).filter(item -> !item.isEmpty()).toList();
    }

    /** Reads a 64-bit integer; {@code what} names it in the refusal. */
    public static long wholeNumber(String what, String typed) {
        try {
            return Long.parseLong(typed.strip());
        } catch (NumberFormatException e) {
            throw new BadInputException(what + " must be a whole number within 64 bits, not " + quoted(typed), e);
        }
    }

    /** Reads a count that is at least {@code least}; {@code what} names it in the refusal. */
    public static int count(String what, String typed, int least) {
        return inRange(what, wholeNumber(what, typed), least, Integer.MAX_VALUE);
    }

    /** Returns {@code value}, or refuses it if it is not from {@code least} to {@code most}. */
    public static int inRange(String what, long value, int least, int most) {
        if (value < least) {
            throw new BadInputException(what + " must be at least " + least + ", not " + value);
        }
        if (value > most) {
            throw new BadInputException(what + " must be at most " + grouped(most) + ", not " + grouped(value));
        }
        return (int) value;
    }

    /** Reads a share such as {@code 0.1} or {@code 10%}; {@code what} names it in the refusal. */
    public static double share(String what, String typed) {
        String text = typed.strip();
        String refusal = what + " must be a share such as 0.1 or 10%, not " + quoted(typed);
        if (text.length() > LONGEST_QUOTE) {
            throw new BadInputException(refusal);
        }
        try {
            boolean percent = text.endsWith("%");
            return new BigDecimal(percent ? text.substring(0, text.length() - 1).strip() : text)
                    .scaleByPowerOfTen(percent ? -2 : 0)
                    .doubleValue();
        } catch (NumberFormatException | ArithmeticException e) {
            throw new BadInputException(refusal, e);
        }
    }

    /** What follows {@code prefix} in {@code typed}, in any letter case: the 3 of {@code random:3}. */
    public static Optional<String> after(String prefix, String typed) {
        String text = typed.strip();
        return text.regionMatches(true, 0, prefix, 0, prefix.length())
                ? Optional.of(text.substring(prefix.length()))
                : Optional.empty();
    }

    /** 1234567 as "1,234,567", in every locale. */
    public static String grouped(long number) {
        // Not String.format, since some states are described with this at every step of a trace.
        var digits = new StringBuilder().append(number);
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** "1 link", "2 links". */
    public static String counted(long number, String noun) {
        return grouped(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** The first few items, and how many more there are. */
    public static <T> String some(Collection<? extends T> items, Function<T, String> name) {
        String shown = items.stream().limit(LONGEST_LIST).map(name).collect(joining(", "));
        int hidden = items.size() - LONGEST_LIST;
        return hidden > 0 ? shown + " and " + grouped(hidden) + " more" : shown;
    }

    /** A user's text in quotes, cut to a readable length. */
    public static String quoted(String typed) {
        return "'" + (typed.length() > LONGEST_QUOTE ? typed.substring(0, LONGEST_QUOTE) + "..." : typed) + "'";
    }

    /** The text without line breaks or terminal escapes, so that it cannot pose as other output. */
    public static String oneLine(String text) {
        return CONTROL_CHARACTERS.matcher(text).replaceAll(" ");
    }
}
