package dev.hustings.trace;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Internal: the difference between a message and its altered form, as plain values by field path. It lets a trace say how a
 * message was altered without naming a class: the types come from the message that is being altered.
 */
public final class Changes {
    private Changes() {}

    /** The fields in which {@code after} differs, such as {@code {"key.id": "9"}}. */
    public static Map<String, String> between(Object before, Object after) {
        Map<String, String> changes = new TreeMap<>();
        collect("", before, after, changes);
        return changes;
    }

    /** The record with each of these fields set. Numbers, booleans, strings and enums can be set. */
    public static Object apply(Object message, Map<String, String> changes) {
        Object changed = message;
        for (var change : changes.entrySet()) {
            changed = set(changed, change.getKey(), change.getValue());
        }
        return changed;
    }

    private static void collect(
            String path, @Nullable Object before, @Nullable Object after, Map<String, String> into) {
        if (Objects.equals(before, after)) {
            return;
        }
        if (before instanceof Record && after != null && before.getClass() == after.getClass()) {
            Map<String, @Nullable Object> altered = Values.fields(after);
            Values.fields(before)
                    .forEach((name, value) ->
                            collect(path.isEmpty() ? name : path + "." + name, value, altered.get(name), into));
        } else {
            into.put(path, after instanceof Enum<?> constant ? constant.name() : String.valueOf(after));
        }
    }

    private static Object set(@Nullable Object value, String path, String typed) {
        if (path.isEmpty()) {
            return parseLike(value, typed);
        }
        if (!(value instanceof Record)) {
            throw new BadInputException("cannot alter " + Text.quoted(path) + " in " + Values.describe(value));
        }
        Map<String, @Nullable Object> fields = Values.fields(value);
        String[] parts = path.split("\\.", 2);
        String name = Names.find("field of " + Values.typeName(value), parts[0], fields.keySet(), field -> field);
        fields.put(name, set(fields.get(name), parts.length == 1 ? "" : parts[1], typed));
        try {
            Constructor<?> canonical = value.getClass()
                    .getDeclaredConstructor(Stream.of(value.getClass().getRecordComponents())
                            .map(RecordComponent::getType)
                            .toArray(Class<?>[]::new));
            canonical.setAccessible(true);
            return canonical.newInstance(fields.values().toArray());
        } catch (ReflectiveOperationException e) {
            throw new BadInputException(Values.typeName(value) + " does not accept " + name + " = " + typed, e);
        }
    }

    private static Object parseLike(@Nullable Object old, String typed) {
        if (old instanceof Long) {
            return Text.wholeNumber("the altered value", typed);
        } else if (old instanceof Integer) {
            return Text.count("the altered value", typed, Integer.MIN_VALUE);
        } else if (old instanceof Boolean) {
            return Names.find("truth value", typed, List.of(true, false), String::valueOf);
        } else if (old instanceof String) {
            return typed;
        } else if (old instanceof Enum<?> constant) {
            List<Enum<?>> constants = List.of(constant.getDeclaringClass().getEnumConstants());
            return Names.<Enum<?>>find("constant", typed, constants, Enum::name);
        }
        throw new BadInputException("only a whole number, boolean, string or enum can be altered by name, and "
                + Values.describe(old) + " is none of those");
    }
}
