package dev.hustings.cluster.host;

import dev.hustings.cluster.links.LinkMetrics;
import java.util.List;
import org.apache.pekko.actor.Address;

/**
 * The state of one hosted processor and its links.
 *
 * @param suspicions how often its failure detector has begun to suspect a member
 * @param suspected the members that it suspects now
 * @param malformedFrames frames that this node has dropped, for all its protocols together
 */
public record HostMetrics(long suspicions, List<Address> suspected, long malformedFrames, List<LinkMetrics> links) {
    /** Frames that were sent again, on all links. */
    public long retransmissions() {
        return links.stream().mapToLong(LinkMetrics::retransmissions).sum();
    }

    /** The most unacknowledged messages on any link. */
    public long linkDepth() {
        return links.stream().mapToLong(LinkMetrics::depth).max().orElse(0);
    }
}
