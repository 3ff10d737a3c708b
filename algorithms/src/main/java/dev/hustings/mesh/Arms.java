package dev.hustings.mesh;

import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.topology.Port;
import java.util.function.IntFunction;

/**
 * The stretches of a ring on both sides of a processor that its probes have made passive. Their links are known to work.
 *
 * @param forward the port of the arm whose length is {@code ahead}
 */
record Arms(Port forward, int ahead, int behind) {
    /** How many processors the arms cover, with their owner. */
    int span() {
        return 1 + ahead + behind;
    }

    Arms extended(Port side, int step) {
        return side.equals(forward) ? new Arms(forward, ahead + step, behind) : new Arms(forward, ahead, behind + step);
    }

    /** How many arms are not empty. */
    int count() {
        return Integer.signum(ahead) + Integer.signum(behind);
    }

    /** Sends a message, made from the arm's length, along each arm that is not empty. */
    void sendAlong(IntFunction<Message> message, Effects<Message, Leader> effects) {
        if (ahead > 0) {
            effects.send(forward, message.apply(ahead));
        }
        if (behind > 0) {
            effects.send(forward.opposite(), message.apply(behind));
        }
    }
}
