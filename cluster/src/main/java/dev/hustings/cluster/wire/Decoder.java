package dev.hustings.cluster.wire;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Internal: reads one batch. What it allocates is in proportion to the batch's size, whatever lengths the batch claims. */
public final class Decoder {
    private final Vocabulary vocabulary;
    private final byte[] bytes;
    private final int end;
    private final List<Form> named = new ArrayList<>();
    private int next;
    private int depth;

    private Decoder(Vocabulary vocabulary, byte[] bytes, int from, int to) {
        this.vocabulary = vocabulary;
        this.bytes = bytes;
        this.next = from;
        this.end = to;
    }

    /**
     * Every value of the batch that an {@link Encoder} wrote between these offsets.
     *
     * @throws MalformedException if any part of it is not a value of the vocabulary
     */
    public static List<Object> readAll(Vocabulary vocabulary, byte[] bytes, int from, int to) {
        var in = new Decoder(vocabulary, bytes, from, to);
        List<Object> values = new ArrayList<>();
        try {
            while (in.next < to) {
                values.add(in.value());
            }
        } catch (MalformedException e) {
            throw e;
        } catch (RuntimeException | LinkageError e) {
            throw new MalformedException("a value does not fit its type: " + e, e);
        }
        return values;
    }

    Object value() {
        Object value = nullableValue();
        if (value == null) {
            throw new MalformedException("a value is missing");
        }
        return value;
    }

    @Nullable
    Object nullableValue() {
        int tag = below(Encoder.FIRST_NAMED + named.size());
        if (tag == Encoder.NULL) {
            return null;
        }
        if (++depth > Encoder.DEEPEST) {
            throw new MalformedException("values are nested more than " + Encoder.DEEPEST + " deep");
        }
        Object value = form(tag).read(this);
        depth--;
        return value;
    }

    int below(int bound) {
        long count = unsigned();
        if (count < 0 || count >= bound) {
            throw new MalformedException("a tag or a length is out of range");
        }
        return (int) count;
    }

    /** How many parts follow. Each takes a byte at least, so there cannot be more than there are bytes. */
    int size() {
        int size = below(Integer.MAX_VALUE);
        if (size > end - next) {
            throw new MalformedException("a length reaches past the end");
        }
        return size;
    }

    long number() {
        long folded = unsigned();
        return (folded >>> 1) ^ -(folded & 1);
    }

    long[] numbers() {
        long[] numbers = new long[size()];
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = number();
        }
        return numbers;
    }

    byte[] bytes() {
        int length = size();
        next += length;
        return Arrays.copyOfRange(bytes, next - length, next);
    }

    String text() {
        int length = size();
        next += length;
        int from = next - length;
        return length > 0 && bytes[from] == Encoder.RAW_CHARS
                ? ByteBuffer.wrap(bytes, from + 1, length - 1).asCharBuffer().toString()
                : new String(bytes, from, length, StandardCharsets.UTF_8);
    }

    private Form form(int tag) {
        if (tag >= Encoder.FIRST_NAMED) {
            return named.get(tag - Encoder.FIRST_NAMED);
        }
        if (tag != Encoder.NEW_TYPE) {
            return StandardForms.ALL.get(tag - Encoder.FIRST_STANDARD);
        }
        NamedForm form = vocabulary.formNamed(text());
        if (number() != form.fingerprint) {
            throw new MalformedException(form.name + " was written with other components than it has on this node");
        }
        named.add(form);
        return form;
    }

    private long unsigned() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE && next < end; shift += 7) {
            byte part = bytes[next++];
            value |= (long) (part & 0x7F) << shift;
            if (part >= 0) {
                return value;
            }
        }
        throw new MalformedException("a number is cut short or too long");
    }
}
