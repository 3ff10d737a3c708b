package dev.hustings.cluster.links;

import java.time.Duration;
import java.util.Optional;
import org.apache.pekko.actor.Address;

/**
 * The state of the link to one node, at most a heartbeat old. Counts run from when the link was opened.
 *
 * @param silence how long ago that node was last heard, or the link was opened
 * @param depth messages that it has not acknowledged
 * @param depthBytes their size
 * @param retransmissions frames that were sent again
 * @param discarded messages that were given up, because it restarted, stayed silent or fell too far behind
 * @param restarts how often it came back as a new incarnation
 * @param refusal why it is refused, if it disagrees on the members or the protocol
 */
public record LinkMetrics(
        Address node,
        boolean hasMet,
        Duration silence,
        long sent,
        long received,
        long depth,
        long depthBytes,
        long retransmissions,
        long discarded,
        long restarts,
        Optional<String> refusal) {}
