package dev.hustings.mesh;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Route;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import java.util.function.BiFunction;

/** M1 and M2 with a stage skipped or a rule broken, for tests. */
final class Variants {
    private Variants() {}

    /** M1 without DG: each initiator is a head, and nobody else is. */
    static Protocol<M1.State, Message, Leader> readyMadeSegments(int t) {
        var m1 = new M1(t);
        var buildSeg = new BuildSeg(t, new Contest(t));
        return new Protocol<>() {
            @Override
            public M1.State start(Self self, Effects<Message, Leader> effects) {
                return buildSeg.after(new Dg.Survivor(), effects);
            }

            @Override
            public M1.State wake(Self self, Effects<Message, Leader> effects) {
                return new BuildSeg.Building(new Dg.Passive());
            }

            @Override
            public M1.State receive(M1.State me, Port from, Message message, Effects<Message, Leader> effects) {
                return m1.receive(me, from, message, effects);
            }
        };
    }

    /** The protocol, with its state changed just before it handles each message. */
    static <S> Protocol<S, Message, Leader> tampered(
            Protocol<S, Message, Leader> sound, BiFunction<S, Message, S> tamper) {
        return new Protocol<>() {
            @Override
            public S start(Self self, Effects<Message, Leader> effects) {
                return sound.start(self, effects);
            }

            @Override
            public S wake(Self self, Effects<Message, Leader> effects) {
                return sound.wake(self, effects);
            }

            @Override
            public S receive(S me, Port from, Message message, Effects<Message, Leader> effects) {
                return sound.receive(tamper.apply(me, message), from, message, effects);
            }
        };
    }

    static Algorithm<ElectionResult> algorithm(Protocol<?, Message, Leader> protocol, int deadLinks) {
        return Algorithm.named("variant", Election.ONE_LEADER_WHERE_REACHABLE)
                .runsOn(Shape.MESH)
                .tolerates("dead links", known -> Tolerance.upTo(deadLinks, FaultKind.DEAD_LINK))
                .build(DeclarationBroadcast.around(protocol, Route.flood()));
    }
}
