package dev.hustings;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import dev.hustings.topology.Shape;
import java.time.Duration;
import java.util.BitSet;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** A problem for protocols that never end: its goal is met once every processor has made an output. */
public final class RollCall implements Problem<Object, Pipe.Log> {
    public static Algorithm.Builder<Object, Pipe.Log> named(String name) {
        return Algorithm.named(name, new RollCall()).runsOn(Shape.RING);
    }

    /** Each processor answers at once, and then waits a day for its timer. */
    public static Algorithm<Pipe.Log> sleepers() {
        return named("sleepers").usesTimers().build(new Protocol<Boolean, String, Object>() {
            @Override
            public Boolean start(Self self, Effects<String, Object> effects) {
                effects.output("here");
                effects.setTimer(new Timer() {}, Duration.ofDays(1));
                return true;
            }

            @Override
            public Boolean receive(Boolean state, Port from, String message, Effects<String, Object> effects) {
                return state;
            }
        });
    }

    @Override
    public Judge<Object, Pipe.Log> judge(Lineup lineup) {
        var silent = new BitSet();
        silent.set(0, lineup.size());
        return new Judge<>() {
            @Override
            public Optional<Violation> observe(int position, Object output) {
                silent.clear(position);
                return Optional.empty();
            }

            @Override
            public IntStream waiting(IntPredicate crashed) {
                return silent.stream();
            }

            @Override
            public Pipe.Log result() {
                return new Pipe.Log(Map.of());
            }
        };
    }

    @Override
    public String goal() {
        return "answer";
    }

    @Override
    public boolean isEndless() {
        return true;
    }
}
