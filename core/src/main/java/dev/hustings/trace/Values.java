package dev.hustings.trace;

import static java.util.stream.Collectors.joining;

import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Describes states and messages as text that is the same on every JVM. A record's own {@code toString} is not: the
 * order of a hashed set changes from one JVM to the next, and an array prints its address.
 */
public final class Values {
    /** Longer descriptions are cut short, so that a large state does not make every step slow to trace. */
    private static final int LONGEST = 600;

    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            return Form.of(type);
        }
    };

    private Values() {}

    public static String describe(@Nullable Object value) {
        var text = new StringBuilder();
        append(value, text);
        return text.length() > LONGEST ? text.substring(0, LONGEST) + "..." : text.toString();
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
        for (Method accessor : FORMS.get(value.getClass()).accessors()) {
            try {
                fields.put(accessor.getName(), accessor.invoke(value));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("cannot read " + accessor, e);
            }
        }
        return fields;
    }

    private static void append(@Nullable Object value, StringBuilder text) {
        if (value == null || value instanceof Number || value instanceof Boolean) {
            text.append(value);
        } else if (value instanceof Optional<?> optional) {
            append(optional.isPresent() ? optional.get() : "none", text);
        } else if (value instanceof Set<?> set && !(set instanceof SortedSet<?>)) {
            appendSorted(set.stream().map(Values::describe), text);
        } else if (value instanceof Map<?, ?> map) {
            appendSorted(map.entrySet().stream().map(e -> describe(e.getKey()) + "=" + describe(e.getValue())), text);
        } else if (value instanceof Collection<?> items) {
            appendAll(items.iterator(), text);
        } else if (value.getClass().isArray()) {
            appendAll(
                    IntStream.range(0, Array.getLength(value))
                            .mapToObj(i -> Array.get(value, i))
                            .iterator(),
                    text);
        } else if (FORMS.get(value.getClass()).describesItself()) {
            text.append(value);
        } else {
            appendFields(value, text);
        }
    }

    private static void appendFields(Object value, StringBuilder text) {
        text.append(value.getClass().isHidden() ? "lambda" : value.getClass().getSimpleName());
        Map<String, @Nullable Object> fields = fields(value);
        String separator = "[";
        for (var field : fields.entrySet()) {
            if (text.length() <= LONGEST) {
                append(
                        field.getValue(),
                        text.append(separator).append(field.getKey()).append('='));
            }
            separator = ", ";
        }
        text.append(fields.isEmpty() ? "" : "]");
    }

    private static void appendSorted(Stream<String> items, StringBuilder text) {
        text.append(items.sorted().limit(LONGEST).collect(joining(", ", "{", "}")));
    }

    private static void appendAll(Iterator<?> items, StringBuilder text) {
        text.append('[');
        while (items.hasNext() && text.length() <= LONGEST) {
            append(items.next(), text);
            text.append(items.hasNext() ? ", " : "");
        }
        text.append(']');
    }

    private record Form(boolean describesItself, List<Method> accessors) {
        static Form of(Class<?> type) {
            List<Method> accessors = new ArrayList<>();
            for (RecordComponent component : type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                accessors.add(accessor);
            }
            try {
                Method toString = type.getMethod("toString");
                // The toString that the compiler writes for a record is final; one written by hand is not.
                boolean generated = type.isRecord() && Modifier.isFinal(toString.getModifiers());
                return new Form(!generated && toString.getDeclaringClass() != Object.class, accessors);
            } catch (NoSuchMethodException e) {
                throw new LinkageError("every class has toString", e);
            }
        }
    }
}
