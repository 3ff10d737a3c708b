package dev.hustings.order;

import dev.hustings.values.IntMap;
import java.util.Map;

/**
 * A point in the final order.
 *
 * @param packets how many packets come before it
 * @param messages how many payloads those hold
 * @param expected the mark of each sender's next packet, unless that is its very first
 */
public record Checkpoint(long packets, long messages, Map<Integer, Mark> expected) {
    static final Checkpoint START = new Checkpoint(0, 0, Map.of());

    public Checkpoint {
        expected = IntMap.copyOf(expected);
    }

    Mark expectedOf(int sender) {
        return IntMap.copyOf(expected).at(sender, Mark.FIRST);
    }

    Checkpoint after(Packet packet) {
        return new Checkpoint(
                packets + 1,
                messages + packet.payloads().size(),
                IntMap.copyOf(expected).with(packet.sender(), packet.mark().next()));
    }
}
