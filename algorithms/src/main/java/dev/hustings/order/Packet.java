package dev.hustings.order;

import dev.hustings.multicast.Payload;
import java.util.List;

/**
 * Consecutive payloads of one sender, which are ordered and delivered together. A lone payload is a packet of its own.
 *
 * @param sender a position
 * @param weight the sum of the payloads' weights
 */
public record Packet(int sender, Mark mark, int weight, List<Payload> payloads) {
    boolean isSameAs(Packet other) {
        return sender == other.sender && mark.equals(other.mark);
    }

    /** "packet 0.4 of sender 2". */
    String name() {
        return "packet " + mark + " of sender " + sender;
    }
}
