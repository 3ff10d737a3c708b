package dev.hustings.order;

import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * A point in the final order.
 *
 * @param packets how many packets come before it
 * @param messages how many payloads those hold
 * @param expected the mark of each sender's next packet, unless that is its very first
 */
public record Checkpoint(long packets, long messages, PMap<Integer, Mark> expected) {
    static final Checkpoint START = new Checkpoint(0, 0, TreePMap.<Integer, Mark>empty());

    Mark expectedOf(int sender) {
        return expected.getOrDefault(sender, Mark.FIRST);
    }

    Checkpoint after(Packet packet) {
        return new Checkpoint(
                packets + 1,
                messages + packet.payloads().size(),
                expected.plus(packet.sender(), packet.mark().next()));
    }
}
