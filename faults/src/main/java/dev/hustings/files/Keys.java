package dev.hustings.files;

import static java.util.stream.Collectors.joining;

import com.typesafe.config.ConfigList;
import com.typesafe.config.ConfigObject;
import com.typesafe.config.ConfigOrigin;
import com.typesafe.config.ConfigValue;
import com.typesafe.config.ConfigValueType;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/** One HOCON object, read strictly: keys match in any letter case, unknown ones are refused, and errors say where. */
final class Keys {
    private final Map<String, ConfigValue> values = new LinkedHashMap<>();

    Keys(ConfigValue value, String what, Collection<String> allowed) {
        if (!(value instanceof ConfigObject object)) {
            throw refusal(value, "a " + what + " is a set of keys in braces");
        }
        new TreeMap<>(object).forEach((typed, entry) -> {
            String key = at(entry, () -> Names.find(what + " key", typed, allowed, name -> name));
            if (values.put(key, entry) != null) {
                throw refusal(entry, "'" + key + "' is given twice, in different spellings");
            }
        });
    }

    /** Does the work, and places any refusal at the value's file and line. */
    static <T> T at(ConfigValue value, Supplier<T> work) {
        try {
            return work.get();
        } catch (BadInputException e) {
            throw e.at(place(value.origin()));
        }
    }

    static BadInputException refusal(ConfigValue value, String why) {
        return new BadInputException(why).at(place(value.origin()));
    }

    /** "plan.conf:3", or the description of a value that is from no file. */
    static String place(ConfigOrigin origin) {
        return place(origin.withLineNumber(-1).description().replaceFirst("^merge of ", ""), origin.lineNumber());
    }

    static String place(String source, int line) {
        return line > 0 && !source.startsWith("--") ? source + ":" + line : source;
    }

    static boolean isFromAFile(ConfigValue value) {
        return value.origin().lineNumber() > 0;
    }

    /** A scalar as it was typed, or a list of them joined by commas. */
    static String text(ConfigValue value) {
        if (value instanceof ConfigList list) {
            boolean nested = list.stream().anyMatch(ConfigList.class::isInstance);
            return nested
                    ? list.stream().map(side -> text(side) + "|").collect(joining())
                    : list.stream().map(Keys::text).collect(joining(","));
        }
        if (value instanceof ConfigObject || value.valueType() == ConfigValueType.NULL) {
            throw new BadInputException("a plain value is needed here");
        }
        return value.unwrapped() instanceof String plain
                ? plain
                : value.atKey("value").getString("value");
    }

    static boolean flag(String typed) {
        return switch (Names.find(
                "truth value", typed, List.of("true", "false", "yes", "no", "on", "off"), name -> name)) {
            case "true", "yes", "on" -> true;
            default -> false;
        };
    }

    Set<String> present() {
        return values.keySet();
    }

    Optional<ConfigValue> value(String key) {
        return Optional.ofNullable(values.get(key));
    }

    <T> Optional<T> read(String key, Function<String, T> reader) {
        return value(key).map(value -> at(value, () -> reader.apply(text(value))));
    }

    /** {@code subject}, changed by the key's value if the key is there. */
    <T> T change(T subject, String key, BiFunction<T, String, T> changer) {
        return read(key, typed -> changer.apply(subject, typed)).orElse(subject);
    }

    /** The entries of a nested object, by dotted path. */
    Map<String, ConfigValue> entries(String key) {
        Map<String, ConfigValue> entries = new TreeMap<>();
        value(key).ifPresent(value -> {
            if (!(value instanceof ConfigObject object)) {
                throw refusal(value, "'" + key + "' is a set of keys in braces");
            }
            collect("", object, entries);
        });
        Set<String> seen = new HashSet<>();
        entries.forEach((path, value) -> {
            if (!seen.add(Names.plain(path))) {
                throw refusal(value, Text.quoted(path) + " is given twice, in different spellings");
            }
        });
        return entries;
    }

    private static void collect(String prefix, ConfigObject object, Map<String, ConfigValue> entries) {
        object.forEach((name, value) -> {
            if (value instanceof ConfigObject nested) {
                collect(prefix + name + ".", nested, entries);
            } else if (entries.put(prefix + name, value) != null) {
                throw refusal(value, Text.quoted(prefix + name) + " is given twice, in different spellings");
            }
        });
    }
}
