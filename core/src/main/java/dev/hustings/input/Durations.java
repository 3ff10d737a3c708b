package dev.hustings.input;

import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Internal: durations as scenario files and the command line write them: {@code 250us}, {@code 10ms}, {@code 2s}. */
public final class Durations {
    private Durations() {}

    /** Reads a HOCON duration. A bare number other than 0 is refused, because its unit would be a guess. */
    public static Duration parse(String typed) {
        String text = typed.strip().toLowerCase(Locale.ROOT);
        var refusal = Text.quoted(typed) + " is not a time; give a number and its unit, such as 250us, 10ms or 2s";
        if (!text.equals("0") && text.matches("[-\\d.]*")) {
            throw new BadInputException(refusal);
        }
        try {
            return ConfigFactory.parseMap(Map.of("time", text)).getDuration("time");
        } catch (ConfigException e) {
            throw new BadInputException(refusal, e);
        }
    }

    /** In the largest unit that keeps it exact. */
    public static String format(Duration span) {
        long amount = span.toNanos();
        for (String unit : List.of("ns", "us", "ms")) {
            if (amount % 1000 != 0) {
                return amount + unit;
            }
            amount /= 1000;
        }
        return amount + "s";
    }
}
