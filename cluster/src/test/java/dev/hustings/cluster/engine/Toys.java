package dev.hustings.cluster.engine;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import java.util.List;
import java.util.function.BiConsumer;

/** Small protocols that are wrong, or wait, in ways that the engine must report. */
public final class Toys implements AlgorithmProvider {
    record Token(int hops) {}

    record Begin() implements Input {}

    record Smuggled(Object content) {}

    /** Processor 0 starts a token round the ring. {@code hop} says what each holder does with it. */
    private static Algorithm<ElectionResult> relay(String name, BiConsumer<Token, Effects<Object, Leader>> hop) {
        return Algorithm.named(name, Election.ONE_LEADER)
                .knows("its position", Grant.POSITION)
                .build(new Protocol<Boolean, Object, Leader>() {
                    @Override
                    public Boolean start(Self self, Effects<Object, Leader> effects) {
                        if (self.position() == 0) {
                            hop.accept(new Token(0), effects);
                        }
                        return true;
                    }

                    @Override
                    public Boolean receive(Boolean state, Port from, Object token, Effects<Object, Leader> effects) {
                        hop.accept((Token) token, effects);
                        return state;
                    }

                    @Override
                    public Boolean input(Boolean state, Input input, Effects<Object, Leader> effects) {
                        hop.accept(new Token(0), effects);
                        return state;
                    }
                });
    }

    /** Each of 600 holders outputs the number of hops so far. */
    static final Algorithm<ElectionResult> COUNT = relay("count", (token, effects) -> {
        effects.output(new Leader(token.hops()));
        if (token.hops() < 599) {
            effects.send(Ring.NEXT, new Token(token.hops() + 1));
        }
    });

    static final Algorithm<ElectionResult> ONE_HOP = relay("one-hop", (token, effects) -> {
        if (token.hops() == 0) {
            effects.send(Ring.NEXT, new Token(1));
        }
    });

    static final Algorithm<ElectionResult> ENDLESS = relay("endless", (token, effects) -> {
        if (token.hops() == 30) {
            effects.output(new Leader(effects.self().id()));
        }
        effects.send(Ring.NEXT, new Token(Math.min(31, token.hops() + 1)));
    });

    static final Algorithm<ElectionResult> THROWS = relay("throws", (token, effects) -> {
        effects.send(Ring.NEXT, new Token(Math.addExact(token.hops(), Integer.MAX_VALUE)));
    });

    static final Algorithm<ElectionResult> SMUGGLES =
            relay("smuggles", (token, effects) -> effects.send(Ring.NEXT, new Smuggled(new Object())));

    static final Algorithm<ElectionResult> UNLISTED = relay("unlisted", (token, effects) -> {});

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(COUNT, ONE_HOP, ENDLESS, THROWS, SMUGGLES);
    }
}
