package dev.hustings;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Network;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.topology.Port;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Processor 0 sends numbers to processor 1, and every processor outputs all that happens to it. */
public final class Pipe implements Protocol<Integer, Pipe.Item, Object> {
    public sealed interface Item {
        int number();
    }

    public record Odd(int number) implements Item {}

    public record Even(int number) implements Item {}

    /** Asks for this many more numbers. */
    public record Pump(int count) implements Input {}

    public record Failed(int number) {}

    public record Reborn(int incarnation, int saved) {}

    /** Every output, by processor. */
    public record Log(Map<Integer, List<Object>> outputs) implements Result {
        public List<Object> of(int position) {
            return outputs.getOrDefault(position, List.of());
        }

        /** The numbers that reached processor 1. */
        public List<Integer> received() {
            return of(1).stream()
                    .filter(Item.class::isInstance)
                    .map(item -> ((Item) item).number())
                    .toList();
        }

        @Override
        public Map<String, String> summary() {
            return Map.of("outputs", new TreeMap<>(outputs).toString());
        }

        @Override
        public Map<String, Object> facts() {
            return Map.of();
        }
    }

    private final int atStart;

    private Pipe(int atStart) {
        this.atStart = atStart;
    }

    /** The numbers 1 to {@code count} go out in the first step. */
    public static Scenario<Log> sending(int count, Fault... faults) {
        return judged(count, log -> true, faults);
    }

    /** As {@link #sending}, but a run that ends with a log that is not {@code allowed} is violated. */
    public static Scenario<Log> judged(int count, Predicate<Log> allowed, Fault... faults) {
        var problem = new Problem<Object, Log>() {
            @Override
            public Judge<Object, Log> judge(Lineup lineup) {
                return new Logger(allowed);
            }

            @Override
            public String goal() {
                return "end";
            }
        };
        var algorithm = Algorithm.named("pipe", problem).usesTimers().build(new Pipe(count));
        return Scenario.of(
                Network.of(algorithm, Topology.complete(2)).withIds(0, 1).withSeed(1), faults);
    }

    @Override
    public Integer start(Self self, Effects<Item, Object> effects) {
        if (self.incarnation() > 0) {
            effects.output(
                    new Reborn(self.incarnation(), self.saved(Integer.class).orElse(0)));
            return 0;
        }
        return self.id() == 0 ? send(0, atStart, effects) : 0;
    }

    @Override
    public Integer receive(Integer sent, Port from, Item item, Effects<Item, Object> effects) {
        effects.save(item.number());
        effects.output(item);
        return sent;
    }

    @Override
    public Integer sendFailed(Integer sent, Port port, Item item, Effects<Item, Object> effects) {
        effects.output(new Failed(item.number()));
        return sent;
    }

    @Override
    public Integer input(Integer sent, Input input, Effects<Item, Object> effects) {
        return send(sent, ((Pump) input).count(), effects);
    }

    private static int send(int sent, int count, Effects<Item, Object> effects) {
        for (int number = sent + 1; number <= sent + count; number++) {
            effects.send(Port.of(0), number % 2 == 0 ? new Even(number) : new Odd(number));
        }
        return sent + count;
    }

    private static final class Logger implements Judge<Object, Log> {
        private final Map<Integer, List<Object>> outputs = new HashMap<>();
        private final Predicate<Log> allowed;

        Logger(Predicate<Log> allowed) {
            this.allowed = allowed;
        }

        @Override
        public Optional<Violation> observe(int position, Object output) {
            outputs.computeIfAbsent(position, unused -> new ArrayList<>()).add(output);
            return Optional.empty();
        }

        @Override
        public IntStream waiting(IntPredicate crashed) {
            return IntStream.empty();
        }

        @Override
        public Log result() {
            return new Log(outputs);
        }

        @Override
        public Optional<Violation> conclude(IntPredicate crashed) {
            return allowed.test(result())
                    ? Optional.empty()
                    : Optional.of(new Violation("allowed", result().toString()));
        }
    }
}
