package dev.hustings.trace;

import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Describes states and messages as text that is the same on every JVM. A record's own {@code toString} is not: the
 * order of a hashed set changes from one JVM to the next, and an array prints its address.
 */
public final class Values {
    private Values() {}

    /** A record by its fields, a hashed set or map in sorted order, and the rest by its own text; cut at 600 letters. */
    public static String describe(@Nullable Object value) {
        return new Describer().describe(value);
    }

    /** The name by which counts and fault plans know a message's type: its class's simple name, or an enum's name. */
    public static String typeName(Object message) {
        return message instanceof Enum<?> constant
                ? constant.name()
                : message.getClass().getSimpleName();
    }

    /** The fields of a record, by name and in order; none for anything else. */
    public static Map<String, @Nullable Object> fields(Object value) {
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (Form.Field field : Form.of(value).fields) {
            fields.put(field.accessor().getName(), field.read(value));
        }
        return fields;
    }
}
