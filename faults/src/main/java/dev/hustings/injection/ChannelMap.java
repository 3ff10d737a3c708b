package dev.hustings.injection;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The states of some channels, as a tree over the digits of their senders' positions. A change copies only the paths to
 * its channels, and most look-ups of other channels end at the root. Immutable.
 */
final class ChannelMap {
    private static final int DIGIT_BITS = 5;
    private static final int DIGITS = 1 << DIGIT_BITS;

    /** Gives a channel's new state from its old one. Null stands for a channel that is not in the map. */
    interface Change {
        @Nullable
        LinkState of(int from, int port, @Nullable LinkState before);
    }

    /** One sender's channels, by ascending port. */
    @SuppressWarnings("ArrayRecordComponent") // They are never changed, and are compared by content.
    private record Sender(int position, int[] ports, LinkState[] states) {
        @Nullable
        LinkState stateOf(int port) {
            int at = Arrays.binarySearch(ports, port);
            return at < 0 ? null : states[at];
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Sender that
                    && Arrays.equals(ports, that.ports)
                    && Arrays.equals(states, that.states);
        }

        @Override
        public int hashCode() {
            return 31 * Arrays.hashCode(ports) + Arrays.hashCode(states);
        }
    }

    /** An array of subtrees, or past the last digit a sender. A tree without channels is null, so equal maps look alike. */
    private final @Nullable Object root;

    private final int firstShift;

    private ChannelMap(@Nullable Object root, int firstShift) {
        this.root = root;
        this.firstShift = firstShift;
    }

    static ChannelMap empty(int processors) {
        int highestBit = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(processors);
        return new ChannelMap(null, highestBit / DIGIT_BITS * DIGIT_BITS);
    }

    /** A channel in one number, which sorts by sender and then by port. */
    static long key(int from, int port) {
        return (long) from << Integer.SIZE | port;
    }

    boolean isEmpty() {
        return root == null;
    }

    @Nullable
    LinkState get(int from, int port) {
        Object node = root;
        for (int shift = firstShift; node != null; shift -= DIGIT_BITS) {
            if (shift < 0) {
                return ((Sender) node).stateOf(port);
            }
            node = ((Object[]) node)[digit(from, shift)];
        }
        return null;
    }

    Stream<LinkState> states() {
        return senders(root).flatMap(sender -> Stream.of(sender.states));
    }

    /** The positions that suspect the receiver of one of these channels, ascending. */
    IntStream suspecters() {
        return senders(root)
                .filter(sender -> Stream.of(sender.states).anyMatch(LinkState::suspected))
                .mapToInt(Sender::position);
    }

    /** Changes each of these channels once. It sorts the {@link #key keys}. */
    ChannelMap changing(long[] keys, Change change) {
        Arrays.sort(keys);
        return keys.length == 0
                ? this
                : new ChannelMap(changed(root, firstShift, keys, 0, keys.length, change), firstShift);
    }

    ChannelMap changingAll(Change change) {
        LongStream keys = senders(root)
                .flatMapToLong(sender -> Arrays.stream(sender.ports).mapToLong(port -> key(sender.position, port)));
        return changing(keys.toArray(), change);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ChannelMap that && Objects.deepEquals(root, that.root);
    }

    @Override
    public int hashCode() {
        return root == null ? 0 : Arrays.deepHashCode((Object[]) root);
    }

    private static @Nullable Object changed(
            @Nullable Object node, int shift, long[] keys, int first, int end, Change change) {
        if (shift < 0) {
            return changed((Sender) node, keys, first, end, change);
        }
        @Nullable Object[] subtrees = node == null ? new Object[DIGITS] : ((Object[]) node).clone();
        for (int from = first, to = first; from < end; from = to) {
            int digit = digit(senderOf(keys[from]), shift);
            while (to < end && digit(senderOf(keys[to]), shift) == digit) {
                to++;
            }
            subtrees[digit] = changed(subtrees[digit], shift - DIGIT_BITS, keys, from, to, change);
        }
        for (Object subtree : subtrees) {
            if (subtree != null) {
                return subtrees;
            }
        }
        return null;
    }

    /** Merges the sender's ports with those of the keys. */
    private static @Nullable Sender changed(@Nullable Sender old, long[] keys, int first, int end, Change change) {
        int position = senderOf(keys[first]);
        int[] oldPorts = old == null ? new int[0] : old.ports;
        int[] ports = new int[oldPorts.length + end - first];
        List<LinkState> states = new ArrayList<>(ports.length);
        for (int kept = 0, next = first; kept < oldPorts.length || next < end; ) {
            int oldPort = kept < oldPorts.length ? oldPorts[kept] : Integer.MAX_VALUE;
            int port = next < end ? Math.min(oldPort, (int) keys[next]) : oldPort;
            LinkState before = old != null && port == oldPort ? old.states[kept++] : null;
            LinkState state = next < end && (int) keys[next] == port ? change.of(position, port, before) : before;
            while (next < end && (int) keys[next] == port) {
                next++;
            }
            if (state != null) {
                ports[states.size()] = port;
                states.add(state);
            }
        }
        return states.isEmpty()
                ? null
                : new Sender(position, Arrays.copyOf(ports, states.size()), states.toArray(LinkState[]::new));
    }

    private static Stream<Sender> senders(@Nullable Object node) {
        return node instanceof Object[] subtrees
                ? Arrays.stream(subtrees).flatMap(ChannelMap::senders)
                : Stream.ofNullable((Sender) node);
    }

    private static int senderOf(long key) {
        return (int) (key >> Integer.SIZE);
    }

    private static int digit(int position, int shift) {
        return (position >>> shift) & (DIGITS - 1);
    }
}
