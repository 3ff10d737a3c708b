package dev.hustings.cluster.wire;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Internal: writes values into one batch after another. Each batch can be read without any other. Not thread-safe. */
public final class Encoder {
    static final int NULL = 0;

    /** Followed by a type's name and fingerprint. The type takes the next free tag, and a value of it follows. */
    static final int NEW_TYPE = 1;

    static final int FIRST_STANDARD = 2;
    static final int FIRST_NAMED = 64;
    static final int DEEPEST = 500;

    /** No UTF-8 has this byte. It begins a text with half a surrogate pair, whose chars follow in two bytes each. */
    static final byte RAW_CHARS = (byte) 0xFF;

    private static final int UNTAGGED = -1;
    private static final int USUAL_CAPACITY = 1 << 17;

    private static final class Slot {
        final Form form;
        int tag;

        Slot(Form form, int tag) {
            this.form = form;
            this.tag = tag;
        }
    }

    private final Vocabulary vocabulary;
    private final int largest;
    private final IdentityHashMap<Class<?>, Slot> slots = new IdentityHashMap<>();
    private final List<Slot> named = new ArrayList<>();
    private byte[] buffer = new byte[256];
    private int size;
    private int valueStart;
    private int depth;

    /** {@code largest} is the most bytes that one value may take. */
    public Encoder(Vocabulary vocabulary, int largest) {
        this.vocabulary = vocabulary;
        this.largest = largest;
    }

    /**
     * Adds a value to the batch.
     *
     * @throws BadInputException if the value cannot cross the wire; the batch is then as it was
     */
    public void append(Object value) {
        int namedBefore = named.size();
        valueStart = size;
        depth = 0;
        try {
            value(value);
            requireFits(0);
        } catch (RuntimeException refusal) {
            rewind(valueStart, namedBefore);
            throw refusal;
        }
    }

    public int size() {
        return size;
    }

    /** Ends the batch, and starts an empty one. */
    public byte[] finish() {
        byte[] batch = Arrays.copyOf(buffer, size);
        rewind(0, 0);
        if (buffer.length > 2 * USUAL_CAPACITY) {
            buffer = new byte[USUAL_CAPACITY];
        }
        return batch;
    }

    void value(@Nullable Object value) {
        if (value == null) {
            count(NULL);
            return;
        }
        if (++depth > DEEPEST) {
            throw new BadInputException(
                    "a value nested more than " + DEEPEST + " deep cannot cross the wire; use a list");
        }
        Slot slot = slotOf(value);
        if (slot.tag != UNTAGGED) {
            count(slot.tag);
        } else {
            slot.tag = FIRST_NAMED + named.size();
            named.add(slot);
            count(NEW_TYPE);
            bytes(((NamedForm) slot.form).encodedName);
            number(((NamedForm) slot.form).fingerprint);
        }
        slot.form.write(value, this);
        depth--;
    }

    /** Seven bits a byte, low bits first. */
    void count(long unsigned) {
        reserve(10);
        long rest = unsigned;
        while ((rest & ~0x7FL) != 0) {
            buffer[size++] = (byte) (rest | 0x80);
            rest >>>= 7;
        }
        buffer[size++] = (byte) rest;
    }

    void number(long signed) {
        count((signed << 1) ^ (signed >> 63));
    }

    void numbers(long[] numbers) {
        count(numbers.length);
        for (long number : numbers) {
            number(number);
        }
    }

    void bytes(byte[] bytes) {
        count(bytes.length);
        reserve(bytes.length);
        System.arraycopy(bytes, 0, buffer, size, bytes.length);
        size += bytes.length;
    }

    void text(String text) {
        if (hasHalfAPair(text)) {
            var raw = new byte[1 + Character.BYTES * text.length()];
            ByteBuffer.wrap(raw).put(RAW_CHARS).asCharBuffer().put(text);
            bytes(raw);
        } else {
            bytes(text.getBytes(StandardCharsets.UTF_8));
        }
    }

    private static boolean hasHalfAPair(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (Character.isSurrogate(text.charAt(i))) {
                return !StandardCharsets.UTF_8.newEncoder().canEncode(text);
            }
        }
        return false;
    }

    Form formOf(Object value) {
        return slotOf(value).form;
    }

    private Slot slotOf(Object value) {
        Slot slot = slots.get(value.getClass());
        if (slot == null) {
            // A constant with a body has a class of its own, but shares its enum's tag.
            Class<?> type = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
            slot = slots.computeIfAbsent(type, this::newSlot);
            slots.put(value.getClass(), slot);
        }
        return slot;
    }

    private Slot newSlot(Class<?> type) {
        return StandardForms.takenBy(type)
                .map(form -> new Slot(form, FIRST_STANDARD + StandardForms.ALL.indexOf(form)))
                .orElseGet(() -> new Slot(vocabulary.formOf(type), UNTAGGED));
    }

    private void reserve(int more) {
        if (more > buffer.length - size) {
            requireFits(more - 10);
            buffer = Arrays.copyOf(buffer, Math.max(size + more, 2 * buffer.length));
        }
    }

    private void requireFits(int more) {
        if ((long) size - valueStart + more > largest) {
            throw new BadInputException(
                    "a message of more than " + Text.counted(largest, "byte") + " cannot cross the wire; split it");
        }
    }

    private void rewind(int toSize, int toNamed) {
        size = toSize;
        while (named.size() > toNamed) {
            named.remove(named.size() - 1).tag = UNTAGGED;
        }
    }
}
