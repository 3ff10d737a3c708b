package dev.hustings.cluster.leadership;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigException;
import com.typesafe.config.ConfigValueType;
import dev.hustings.cluster.links.Addresses;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.leadership.Leases;
import dev.hustings.leadership.Timing;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/**
 * How one voter runs. {@code hustings.leadership} in {@code reference.conf} explains each setting.
 *
 * @param name tells these voters from others on the same nodes
 */
public record LeadershipSettings(
        String name,
        List<Address> voters,
        Path data,
        boolean replace,
        Timing timing,
        Duration formationDelay,
        long firstToken) {
    static final String PATH = "hustings.leadership";

    public LeadershipSettings {
        voters = List.copyOf(voters);
        Text.inRange("the number of voters", voters.size(), 1, Leases.MOST_VOTERS);
        for (Address voter : voters) {
            if (Collections.frequency(voters, voter) > 1) {
                throw new BadInputException(Addresses.text(voter) + " is listed twice among the voters");
            }
            if (voter.getPort().orElse(0) == 0) {
                throw new BadInputException("a voter needs a fixed port, which " + Addresses.text(voter) + " is not");
            }
        }
        if (firstToken < 1 || firstToken > Long.MAX_VALUE / 2) {
            throw new BadInputException("the first token must be from 1 to 2^62, not " + firstToken);
        }
        if (formationDelay.isNegative() || formationDelay.toHours() > 0) {
            throw new BadInputException("the formation delay must be from zero to under an hour");
        }
    }

    /** Reads the system's configuration. */
    public static LeadershipSettings of(ActorSystem<?> system) {
        return from(system.settings().config(), system.name());
    }

    /** Reads {@code hustings.leadership}. Voters given as HOST:PORT are nodes of the actor system named. */
    public static LeadershipSettings from(Config root, String system) {
        try {
            Config config = root.getConfig(PATH);
            List<Address> voters = votersIn(root, system);
            if (voters.isEmpty()) {
                throw new BadInputException(PATH + ".voters is empty; list every voter as HOST:PORT");
            }
            if (config.getString("data").isBlank()) {
                throw new BadInputException(
                        PATH + ".data is empty; name a folder of this node's own that outlives restarts");
            }
            var timing = new Timing(
                    config.getDuration("heartbeat"),
                    config.getDuration("lease"),
                    config.getDuration("margin"),
                    Text.share("drift", config.getString("drift")));
            return new LeadershipSettings(
                    "leadership",
                    voters,
                    Path.of(config.getString("data")),
                    config.getBoolean("replace"),
                    timing,
                    config.getDuration("formation.delay"),
                    config.getLong("formation.first-token"));
        } catch (ConfigException | InvalidPathException e) {
            throw new BadInputException(PATH + ": " + e.getMessage(), e);
        }
    }

    public LeadershipSettings withName(String changed) {
        return new LeadershipSettings(changed, voters, data, replace, timing, formationDelay, firstToken);
    }

    /** A list, or one string with commas, as an environment variable gives it. */
    static List<Address> votersIn(Config root, String system) {
        String path = PATH + ".voters";
        boolean isText = root.getValue(path).valueType() == ConfigValueType.STRING;
        return Addresses.parseAll(isText ? root.getString(path) : String.join(",", root.getStringList(path)), system);
    }
}
