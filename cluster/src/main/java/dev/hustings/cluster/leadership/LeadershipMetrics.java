package dev.hustings.cluster.leadership;

import dev.hustings.cluster.links.LinkMetrics;
import java.util.List;
import org.apache.pekko.actor.Address;

/**
 * One voter's state, and its counts since it started.
 *
 * @param epoch of the latest charter that it knows, or -1 before the first
 * @param seated whether its store may vote
 * @param supported whether a majority answers it
 * @param leading how many elections it leads
 * @param leaderChanges terms that it has seen begin, on any node and in any election
 * @param suspicions how often it has begun to suspect another voter
 */
public record LeadershipMetrics(
        long epoch,
        boolean seated,
        boolean supported,
        int leading,
        long leaderChanges,
        long suspicions,
        List<Address> suspected,
        long malformedFrames,
        List<LinkMetrics> links) {}
