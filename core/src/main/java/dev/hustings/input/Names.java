package dev.hustings.input;

import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Looks up names that people type. Letter case does not matter, and a miss suggests the nearest name. */
public final class Names {
    private static final int LONGEST_COMPARED = 200;

    private Names() {}

    /** The choice called {@code typed}; {@code what} is the noun for the refusal, such as "algorithm". */
    public static <T> T find(String what, String typed, Collection<? extends T> choices, Function<T, String> name) {
        String wanted = plain(typed);
        for (T choice : choices) {
            if (plain(name.apply(choice)).equals(wanted)) {
                return choice;
            }
        }
        throw unknown(what, typed, choices.stream().map(name).toList());
    }

    /** The constant whose {@link #of name} is {@code typed}. */
    public static <E extends Enum<E>> E find(String what, String typed, Class<E> type) {
        return find(what, typed, EnumSet.allOf(type), Names::of);
    }

    /** A constant's name as people type it: {@code SLOW_LINKS} is {@code slow-links}. */
    public static String of(Enum<?> constant) {
        return plain(constant.name());
    }

    /** The refusal of a name that is not among the {@code known} ones. */
    public static BadInputException unknown(String what, String typed, Collection<String> known) {
        String wanted = plain(typed.substring(0, Math.min(typed.length(), LONGEST_COMPARED)));
        String advice = known.stream()
                .min(Comparator.comparingInt(name -> editDistance(wanted, plain(name))))
                .filter(name -> editDistance(wanted, plain(name)) <= Math.max(2, name.length() / 2))
                .map(name -> "did you mean '" + name + "'?")
                .orElse(known.isEmpty() ? "there are none" : "choose from " + String.join(", ", known));
        return new BadInputException("unknown " + what + " " + Text.quoted(typed) + "; " + advice);
    }

    /** The spelling that stands for all those of one name. */
    public static String plain(String name) {
        return name.strip().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static int editDistance(String from, String to) {
        int[] row = IntStream.rangeClosed(0, to.length()).toArray();
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[to.length()];
    }
}
