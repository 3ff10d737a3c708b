package dev.hustings;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.election.Election;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.protocol.DeclarationBroadcast;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Route;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Ring;
import dev.hustings.topology.Shape;

/** Small protocols, right and deliberately wrong, on which the engines are tried. */
public final class Specimens {
    public record Claim(long id) {}

    /** What a processor does with a claim, given its own id. */
    public interface Rule {
        void apply(long own, Claim claim, Effects<Claim, Leader> effects);
    }

    public static final Rule LARGEST_WINS = (own, claim, effects) -> {
        if (claim.id() == own) {
            effects.output(new Leader(own));
        } else if (claim.id() > own) {
            effects.send(Ring.NEXT, claim);
        }
    };

    private Specimens() {}

    public static Algorithm<ElectionResult> correct() {
        return election("correct")
                .bound("n^2 + n", (known, lineup) -> (long) known.size() * (known.size() + 1))
                .build(following(LARGEST_WINS));
    }

    /** Takes any larger claim for the winner's, without waiting for it to go round. */
    public static Algorithm<ElectionResult> hasty() {
        return election("hasty").build(following((own, claim, effects) -> {
            if (claim.id() >= own) {
                effects.output(new Leader(claim.id()));
            }
        }));
    }

    /** Drops the claim that should win, if it comes straight after id 1. */
    public static Algorithm<ElectionResult> forgetful() {
        return election("forgetful").build(following((own, claim, effects) -> {
            if (own != 1 || claim.id() == 2) {
                LARGEST_WINS.apply(own, claim, effects);
            }
        }));
    }

    /** Passes even its own claim on, for ever. */
    public static Algorithm<ElectionResult> restless() {
        return election("restless").build(following((own, claim, effects) -> {
            if (claim.id() >= own) {
                effects.send(Ring.NEXT, claim);
            }
        }));
    }

    public static Algorithm<ElectionResult> throwing() {
        return election("throwing").build(following((own, claim, effects) -> {
            throw new ArithmeticException("planted");
        }));
    }

    public static Algorithm.Builder<Leader, ElectionResult> election(String name) {
        return Algorithm.named(name, Election.ONE_LEADER).runsOn(Shape.UNIDIRECTIONAL_RING);
    }

    /** Each processor sends its claim, and then follows the rule. */
    public static Protocol<?, ?, Leader> following(Rule rule) {
        var contest = new Protocol<Long, Claim, Leader>() {
            @Override
            public Long start(Self self, Effects<Claim, Leader> effects) {
                effects.send(Ring.NEXT, new Claim(self.id()));
                return self.id();
            }

            @Override
            public Long receive(Long own, Port from, Claim claim, Effects<Claim, Leader> effects) {
                rule.apply(own, claim, effects);
                return own;
            }
        };
        return DeclarationBroadcast.around(contest, Route.onward());
    }
}
