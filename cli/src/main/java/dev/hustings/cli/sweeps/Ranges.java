package dev.hustings.cli.sweeps;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.sweep.Sweep;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Lists whose items may be ranges: {@code 0..3}, {@code 50..400:50} in steps, or {@code 16..1024:x2} by a factor. */
final class Ranges {
    private static final Pattern RANGE = Pattern.compile("(\\d+)(?:\\.\\.|-)(\\d+)(?::([x*]?)(.*))?");
    private static final int SIZES_IN_A_RANGE = 10;

    private Ranges() {}

    /** A range without a step holds ten sizes, spread evenly on a logarithmic scale. */
    static int[] sizes(String typed) {
        return expand("--sizes", typed, Ranges::spread).stream()
                .mapToInt(size -> Text.count("a size", size, 1))
                .toArray();
    }

    /** A range without a step holds every number. Other items stay as they are. */
    static List<String> values(String what, String typed) {
        return expand(what, typed, (first, last) -> LongStream.rangeClosed(first, last));
    }

    private static List<String> expand(String what, String typed, BiFunction<Integer, Integer, LongStream> stepless) {
        List<String> items = Text.items(typed).stream()
                .flatMap(item -> {
                    Matcher range = RANGE.matcher(item);
                    return range.matches() ? numbers(what, range, stepless).mapToObj(Long::toString) : Stream.of(item);
                })
                .distinct()
                .toList();
        if (items.isEmpty()) {
            throw new BadInputException(
                    what + " is empty; give a list such as 50,100,200 or a range such as 50..400:50");
        }
        return items;
    }

    private static LongStream numbers(String what, Matcher range, BiFunction<Integer, Integer, LongStream> stepless) {
        String whole = "the range " + Text.quoted(range.group()) + " of " + what;
        boolean byFactor = range.group(3) != null && !range.group(3).isEmpty();
        int first = Text.count("the start of " + whole, range.group(1), byFactor ? 1 : 0);
        int last = Text.count("the end of " + whole, range.group(2), 0);
        if (last < first) {
            throw new BadInputException(whole + " is empty; put the smaller end first");
        }
        LongStream numbers;
        if (range.group(4) == null) {
            numbers = stepless.apply(first, last);
        } else {
            int step = Text.count("the step of " + whole, range.group(4), byFactor ? 2 : 1);
            numbers = LongStream.iterate(first, at -> at <= last, at -> byFactor ? at * step : at + step);
        }
        long[] some = numbers.limit(Sweep.MOST_ROWS + 1).toArray();
        if (some.length > Sweep.MOST_ROWS) {
            throw new BadInputException(
                    whole + " holds more than " + Text.grouped(Sweep.MOST_ROWS) + " numbers; give it a larger step");
        }
        return LongStream.of(some);
    }

    private static LongStream spread(int first, int last) {
        double ratio = (double) last / Text.inRange("a size", first, 1, Integer.MAX_VALUE);
        return IntStream.range(0, SIZES_IN_A_RANGE)
                .mapToLong(step -> Math.round(first * StrictMath.pow(ratio, step / (SIZES_IN_A_RANGE - 1.0))));
    }
}
