package dev.hustings.cli.sweeps;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.sweep.Family;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A whole number that may depend on the size: {@code 7}, {@code 100n}, {@code n/2+1} or {@code 2side-1}. */
final class SizeFormula {
    private static final Pattern FORM =
            Pattern.compile("(?i)(?:(\\d{1,9})\\*?)?(n|side)(?:/([1-9]\\d{0,8}))?([+-]\\d{1,9})?");

    private SizeFormula() {}

    /** Empty unless the text is a formula that names the size. */
    static Optional<IntToLongFunction> find(String typed) {
        Matcher parts = FORM.matcher(typed.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        long factor = number(parts.group(1), 1);
        boolean side = parts.group(2).equalsIgnoreCase("side");
        long divisor = number(parts.group(3), 1);
        long offset = number(parts.group(4), 0);
        return Optional.of(size -> factor * (side ? Family.side(size) : size) / divisor + offset);
    }

    /** Reads a count or a formula; {@code what} names it in the refusal of a value below {@code least}. */
    static IntUnaryOperator count(String what, String typed, int least) {
        Optional<IntToLongFunction> formula = find(typed);
        if (formula.isPresent()) {
            return size -> Text.inRange(what, formula.get().applyAsLong(size), least, Integer.MAX_VALUE);
        }
        if (!typed.strip().matches("[+-]?\\d+")) {
            throw new BadInputException(what
                    + " must be a whole number, or a formula such as 10n, n/2+1 or side-1, not " + Text.quoted(typed));
        }
        int count = Text.count(what, typed, least);
        return size -> count;
    }

    private static long number(@Nullable String digits, long otherwise) {
        return digits == null ? otherwise : Long.parseLong(digits);
    }
}
