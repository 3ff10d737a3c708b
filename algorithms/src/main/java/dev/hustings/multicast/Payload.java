package dev.hustings.multicast;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * An application's bytes. Immutable: whoever hands the array in, or takes it out, must not change it.
 *
 * @param bytes not copied, since a group carries millions of payloads a second
 */
@SuppressWarnings("ArrayRecordComponent") // A record can cross the wire, and this one compares its array's contents.
public record Payload(byte[] bytes) {
    /** About what a payload takes in memory besides its bytes. */
    private static final int OVERHEAD = 32;

    private static final int LONGEST_SHOWN = 24;

    public static Payload of(String text) {
        return new Payload(text.getBytes(StandardCharsets.UTF_8));
    }

    /** The number in eight bytes, big end first. */
    public static Payload of(long number) {
        return new Payload(ByteBuffer.allocate(Long.BYTES).putLong(number).array());
    }

    public int size() {
        return bytes.length;
    }

    /** What it counts for against a limit on memory: its size, and 32 bytes. */
    public int weight() {
        return weightOf(bytes.length);
    }

    /** The weight of a payload of this size. */
    public static int weightOf(int size) {
        return (int) Math.min((long) size + OVERHEAD, Integer.MAX_VALUE);
    }

    public static long weightOf(List<Payload> payloads) {
        long weight = 0;
        for (Payload payload : payloads) {
            weight += payload.weight();
        }
        return weight;
    }

    /** The size of the largest, or 0 if there is none. */
    public static int largestOf(List<Payload> payloads) {
        int largest = 0;
        for (Payload payload : payloads) {
            largest = Math.max(largest, payload.size());
        }
        return largest;
    }

    public String text() {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** The first eight bytes, as {@link #of(long)} writes them. */
    public long number() {
        return ByteBuffer.wrap(bytes).getLong();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Payload payload && Arrays.equals(bytes, payload.bytes);
    }

    @Override
    public int hashCode() {
        var checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }

    /** Short printable text as it is, and anything else by its size and hash. */
    @Override
    public String toString() {
        boolean printable = size() <= LONGEST_SHOWN && text().chars().allMatch(c -> c >= ' ' && c <= '~');
        return printable ? "'" + text() + "'" : size() + "B#" + Integer.toHexString(hashCode());
    }
}
