package dev.hustings.cluster.links;

import com.typesafe.config.Config;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.network.Horizon;
import java.time.Duration;

/**
 * Internal: the limits of a link, as {@code hustings.cluster.links} explains them. Sizes are in bytes.
 *
 * @param piece the most that one frame carries
 */
public record LinkSettings(
        Duration heartbeat, int piece, long window, int largestMessage, long backlog, Duration giveUpAfter) {
    /** Room for our header and for Artery's, which holds two actor paths. */
    private static final int HEADERS = 4096;

    /** Larger frames gain little, and hold up the host's other traffic. */
    private static final int LARGEST_PIECE = 64 * 1024;

    public LinkSettings {
        if (heartbeat.toMillis() < 1 || giveUpAfter.compareTo(heartbeat.multipliedBy(4)) < 0) {
            throw new BadInputException(
                    "in hustings.cluster.links, heartbeat must be at least 1ms, and give-up-after four times that");
        }
        if (window < 1 || largestMessage < 1 || backlog < largestMessage) {
            throw new BadInputException(
                    "in hustings.cluster.links, sizes must be positive, and backlog at least largest-message");
        }
    }

    /** Reads an actor system's configuration. */
    public static LinkSettings of(Config root) {
        Config links = root.getConfig("hustings.cluster.links");
        long frame = root.getBytes("pekko.remote.artery.advanced.maximum-frame-size");
        return new LinkSettings(
                links.getDuration("heartbeat"),
                (int) Math.min(LARGEST_PIECE, frame - HEADERS),
                links.getBytes("window"),
                Text.inRange("hustings.cluster.links.largest-message", links.getBytes("largest-message"), 1, 1 << 29),
                links.getBytes("backlog"),
                links.getDuration("give-up-after"));
    }

    /** The same links, but they keep every message until it is acknowledged. */
    public LinkSettings neverGivingUp() {
        return new LinkSettings(heartbeat, piece, window, largestMessage, Long.MAX_VALUE, Horizon.NEVER.time());
    }
}
