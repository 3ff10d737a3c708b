package dev.hustings.examples;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import java.time.Duration;
import java.util.List;

/**
 * Garcia-Molina's bully election: challenge every larger id, and take over if none answers in time. It takes silence for
 * a crash, so a partition gives it two leaders.
 */
public final class Bully implements Protocol<Bully.Mode, Bully.Message, Leader> {
    public static final Algorithm<ElectionResult> ALGORITHM = Algorithm.named("bully", Election.ONE_LEADER)
            .runsOn(Shape.COMPLETE)
            .knows("everyone's id", Grant.NEIGHBOUR_IDS)
            .trustsTimeouts()
            .build(new Bully());

    enum Mode {
        CHALLENGING,
        YIELDING,
        DECIDED
    }

    sealed interface Message {}

    record Challenge() implements Message {}

    record Alive() implements Message {}

    record Victory(long id) implements Message {}

    record Silence() implements Timer {}

    private static final Duration PATIENCE = Duration.ofSeconds(5);

    @Override
    public Mode start(Self self, Effects<Message, Leader> effects) {
        List<Port> larger = self.ports().stream()
                .filter(port -> self.neighbourId(port) > self.id())
                .toList();
        if (larger.isEmpty()) {
            return takeOver(effects);
        }
        larger.forEach(port -> effects.send(port, new Challenge()));
        effects.setTimer(new Silence(), PATIENCE);
        return Mode.CHALLENGING;
    }

    @Override
    public Mode receive(Mode mode, Port from, Message message, Effects<Message, Leader> effects) {
        if (message instanceof Challenge) {
            effects.send(from, new Alive());
        } else if (message instanceof Victory victory) {
            return decide(victory.id(), effects);
        } else if (mode == Mode.CHALLENGING) {
            effects.setTimer(new Silence(), PATIENCE.multipliedBy(2));
            return Mode.YIELDING;
        }
        return mode;
    }

    @Override
    public Mode timerFired(Mode mode, Timer timer, Effects<Message, Leader> effects) {
        return mode == Mode.CHALLENGING ? takeOver(effects) : start(effects.self(), effects);
    }

    private static Mode takeOver(Effects<Message, Leader> effects) {
        effects.sendToAll(new Victory(effects.self().id()));
        return decide(effects.self().id(), effects);
    }

    private static Mode decide(long leader, Effects<Message, Leader> effects) {
        effects.cancelTimer(new Silence());
        effects.output(new Leader(leader));
        return Mode.DECIDED;
    }
}
