package dev.hustings.trace;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Internal: gives {@link Values#describe} for one value after another, in a buffer that it keeps. Not thread-safe. */
public final class Describer {
    /** Longer descriptions are cut short, so that a large state does not make every step slow to trace. */
    private static final int LONGEST = 600;

    private final StringBuilder text = new StringBuilder();

    /** The length of the buffer past which the description under way will be cut. */
    private int end;

    public String describe(@Nullable Object value) {
        text.setLength(0);
        return apart(value);
    }

    /** Describes a value at the end of the buffer, and leaves that as it was. */
    private String apart(@Nullable Object value) {
        int start = text.length();
        int outerEnd = end;
        end = start + LONGEST;
        append(value);
        if (text.length() > end) {
            text.setLength(end);
            text.append("...");
        }
        String described = text.substring(start);
        text.setLength(start);
        end = outerEnd;
        return described;
    }

    private void append(@Nullable Object value) {
        if (value instanceof Long number) {
            text.append(number.longValue());
        } else if (value instanceof Integer number) {
            text.append(number.intValue());
        } else if (value == null || value instanceof Boolean || value instanceof Number) {
            text.append(value);
        } else if (text.length() <= end) {
            append(value, Form.of(value));
        }
    }

    private void append(Object value, Form form) {
        switch (form.kind) {
            case FIELDS -> appendFields(value, form);
            case OWN_TEXT -> text.append(value);
            case OPTIONAL -> append(((Optional<?>) value).isPresent() ? ((Optional<?>) value).get() : "none");
            case COLLECTION -> appendAll('[', ((Collection<?>) value).iterator(), ']');
            case ARRAY ->
                appendAll(
                        '[',
                        IntStream.range(0, Array.getLength(value))
                                .mapToObj(at -> Array.get(value, at))
                                .iterator(),
                        ']');
            case HASHED_SET -> {
                List<String> items = new ArrayList<>();
                ((Collection<?>) value).forEach(item -> items.add(apart(item)));
                appendSorted(items);
            }
            case MAP -> {
                List<String> items = new ArrayList<>();
                ((Map<?, ?>) value).forEach((key, item) -> items.add(apart(key) + "=" + apart(item)));
                appendSorted(items);
            }
        }
    }

    private void appendFields(Object value, Form form) {
        for (int at = 0; at < form.fields.length && text.length() <= end; at++) {
            text.append(form.fields[at].lead());
            append(form.fields[at].read(value));
        }
        text.append(form.close);
    }

    private void appendSorted(List<String> items) {
        items.sort(null);
        appendAll('{', items.iterator(), '}');
    }

    private void appendAll(char open, Iterator<?> items, char close) {
        text.append(open);
        while (items.hasNext() && text.length() <= end) {
            append(items.next());
            text.append(items.hasNext() ? ", " : "");
        }
        text.append(close);
    }
}
