package dev.hustings.topology;

import org.jspecify.annotations.Nullable;

/** One direction of a link: what the processor at position {@code from} sends on {@code port}. */
public record Channel(int from, int port) implements Comparable<Channel> {
    @Override
    public int compareTo(Channel other) {
        return from != other.from ? Integer.compare(from, other.from) : Integer.compare(port, other.port);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Channel channel && from == channel.from && port == channel.port;
    }

    // The default, 31 * from + port, collides heavily on graphs of high degree.
    @Override
    public int hashCode() {
        return from * 0x9E3779B1 + port;
    }
}
