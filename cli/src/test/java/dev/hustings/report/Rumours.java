package dev.hustings.report;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A user's own protocol, for a problem of its own: each processor starts a rumour, which is passed on for some hops. */
record Rumours(int hops, IntFunction<String> words) implements Protocol<Rumours.Ear, Rumours.Rumour, Rumours.Rumour> {
    record Ear(int heard, String latest) {}

    record Rumour(String text, int hopsLeft) {}

    /** Rumours that have gone all their hops are outputs. Too many break a property, which is judged only at the end. */
    private record Quota(int most) implements Problem<Rumour, Count> {
        @Override
        public Judge<Rumour, Count> judge(Lineup lineup) {
            return new Judge<>() {
                private int outputs;

                @Override
                public Optional<Violation> observe(int position, Rumour output) {
                    outputs++;
                    return Optional.empty();
                }

                @Override
                public Optional<Violation> review(IntPredicate crashed) {
                    return Optional.of(new Violation("quota", "too much talk")).filter(unused -> outputs > most);
                }

                @Override
                public IntStream waiting(IntPredicate crashed) {
                    return IntStream.empty();
                }

                @Override
                public Count result() {
                    return new Count(outputs);
                }
            };
        }

        @Override
        public String goal() {
            return "hear a rumour";
        }
    }

    record Count(int rumours) implements Result {
        @Override
        public Map<String, String> summary() {
            return Map.of("rumours-that-ended", Integer.toString(rumours));
        }

        @Override
        public Map<String, Object> facts() {
            return Map.of();
        }
    }

    static Algorithm.Builder<Rumour, Count> withQuota(int most) {
        return Algorithm.named("rumours", new Quota(most)).runsOn(Shape.ANY);
    }

    Algorithm<Count> algorithm() {
        return withQuota(Integer.MAX_VALUE).build(this);
    }

    @Override
    public Ear start(Self self, Effects<Rumour, Rumour> effects) {
        effects.send(Port.of(0), new Rumour(words.apply((int) self.id()), hops));
        return new Ear(0, "");
    }

    @Override
    public Ear receive(Ear ear, Port from, Rumour rumour, Effects<Rumour, Rumour> effects) {
        String retold = words.apply(31 * rumour.text().hashCode() + rumour.hopsLeft());
        if (rumour.hopsLeft() > 1) {
            effects.send(Port.of(0), new Rumour(retold, rumour.hopsLeft() - 1));
        } else {
            effects.output(rumour);
        }
        return new Ear(ear.heard() + 1, rumour.text());
    }
}
