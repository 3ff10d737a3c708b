package dev.hustings.cluster.leadership;

import com.typesafe.config.ConfigException;
import dev.hustings.input.BadInputException;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Extension;
import org.apache.pekko.actor.typed.ExtensionId;
import org.slf4j.LoggerFactory;

/** Internal: starts a configured voter with its system, since the others need its vote even if it never stands. */
public final class AutoStart extends ExtensionId<AutoStart.Tried> {
    /** Pekko wants an extension back. */
    public record Tried() implements Extension {}

    private static final AutoStart INSTANCE = new AutoStart();

    private AutoStart() {}

    /** Pekko finds the extension by this name. */
    public static AutoStart getInstance() {
        return INSTANCE;
    }

    @Override
    public Tried createExtension(ActorSystem<?> system) {
        try {
            if (LeadershipSettings.votersIn(system.settings().config(), system.name())
                    .contains(system.address())) {
                Leadership.get(system);
            }
        } catch (BadInputException | ConfigException refusal) {
            // Thrown from here it would end the system. Whoever asks for the extension gets it instead.
            LoggerFactory.getLogger(Leadership.class).error("This node cannot vote: {}", refusal.getMessage());
        }
        return new Tried();
    }
}
