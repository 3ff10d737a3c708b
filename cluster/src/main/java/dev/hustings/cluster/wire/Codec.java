package dev.hustings.cluster.wire;

import java.nio.ByteBuffer;
import java.util.List;

/** Internal: writes single values with a version and a checksum, fit to be stored or sent. Thread-safe. */
public record Codec(Vocabulary vocabulary) {
    private static final int LARGEST = 1 << 29;

    /** Refuses a value that holds something that cannot cross the wire with a {@code BadInputException}. */
    public byte[] encode(Object value) {
        var encoder = new Encoder(vocabulary, LARGEST);
        encoder.append(value);
        return Envelope.seal(Envelope.withRoomFor(encoder.size()).put(encoder.finish()));
    }

    /** Throws {@link MalformedException} if the bytes are damaged, of another version, or not one value of the type. */
    public <T> T decode(byte[] bytes, Class<T> type) {
        ByteBuffer content = Envelope.open(bytes);
        List<Object> values = Decoder.readAll(vocabulary, bytes, content.position(), content.limit());
        if (values.size() != 1 || !type.isInstance(values.get(0))) {
            throw new MalformedException("it does not hold one " + type.getSimpleName());
        }
        return type.cast(values.get(0));
    }
}
