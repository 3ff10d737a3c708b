package dev.hustings.cluster.wire;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;

/** Internal: what surrounds every frame and every stored value: a mark and the format's version before, a checksum after. */
public final class Envelope {
    public static final int VERSION = 1;

    private static final byte MARK = 'H';
    private static final int BEFORE = 2;
    private static final int AFTER = Integer.BYTES;

    private Envelope() {}

    /** A buffer with room for exactly this many bytes of content. Fill it, then {@link #seal} it. */
    public static ByteBuffer withRoomFor(int content) {
        return ByteBuffer.allocate(BEFORE + content + AFTER).put(MARK).put((byte) VERSION);
    }

    @SuppressWarnings("ByteBufferBackingArray") // The buffer came from withRoomFor, and spans its whole array.
    public static byte[] seal(ByteBuffer filled) {
        return filled.putInt(checksum(filled.array())).array();
    }

    /**
     * The content, between the position and the limit of a buffer over the same array.
     *
     * @throws MalformedException if the bytes are damaged, or of another version
     */
    public static ByteBuffer open(byte[] sealed) {
        if (sealed.length < BEFORE + AFTER || sealed[0] != MARK) {
            throw new MalformedException("it is not in Hustings's wire format");
        }
        if (sealed[1] != VERSION) {
            throw new MalformedException("it has wire format " + Byte.toUnsignedInt(sealed[1])
                    + ", but this Hustings reads format " + VERSION + "; run the same release everywhere");
        }
        ByteBuffer buffer = ByteBuffer.wrap(sealed);
        if (buffer.getInt(sealed.length - AFTER) != checksum(sealed)) {
            throw new MalformedException("its checksum is wrong");
        }
        return buffer.limit(sealed.length - AFTER).position(BEFORE);
    }

    private static int checksum(byte[] sealed) {
        var crc = new CRC32C();
        crc.update(sealed, 0, sealed.length - AFTER);
        return (int) crc.getValue();
    }
}
