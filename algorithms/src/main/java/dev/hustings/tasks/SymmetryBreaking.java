package dev.hustings.tasks;

import dev.hustings.bg.Simulations;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.input.BadInputException;
import dev.hustings.memory.Program;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.problem.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The reduction of weak symmetry breaking to renaming (Gafni 2009, section 4.1). Out of 2t + 1 simulators, t + 1 take
 * part. Between them they rename n out of n + t processes, and each turns the names that it leaves with into a bit. If
 * the names stay within n + t - 1, the bits are not all alike.
 *
 * <p>It is only a reduction. For some t no renaming stays within n + t - 1, and {@link Renaming} may reach n + t. A run
 * in which it does is not held to breaking symmetry.
 *
 * @param processes the paper's n + t
 */
public record SymmetryBreaking(int processes, int t) implements Problem<Stance, Decisions> {
    /** The property that all simulators break by deciding the same bit, when their names are within the range. */
    public static final String SYMMETRY = "broken symmetry";

    /** A simulator's decision, with the highest of the names that it rests on. The result shows the bit alone. */
    public record Bit(int bit, int highestName) {}

    public SymmetryBreaking {
        if (t < 1 || processes <= 2L * t) {
            throw new BadInputException(
                    "symmetry breaking takes t + 1 out of 2t + 1 simulators, so it needs t >= 1 and more than 2t processes,"
                            + " but t=" + t + " and there are " + processes);
        }
    }

    /** The reduction over {@link Renaming}. Of the processes 0 to 2t, the t + 1 with the lowest inputs take part. */
    public static Program<SortedMap<Integer, Long>, Bit> program(List<Long> inputs, int t) {
        var task = new SymmetryBreaking(inputs.size(), t);
        Program<Long, Integer> renaming = Renaming.program(inputs, t);
        // Only t + 1 of the 2t + 1 simulators run, so at most t codes are ever blocked, which the renaming tolerates.
        var simulation =
                Simulations.waitFree(new Program<>(renaming.code(), renaming.inputs(), 2 * t, renaming.task()));
        SortedMap<Integer, SortedMap<Integer, Long>> awake = new TreeMap<>();
        simulation.inputs().entrySet().stream()
                .sorted(Comparator.comparing(share -> inputs.get(share.getKey())))
                .limit(t + 1L)
                .forEach(share -> awake.put(share.getKey(), share.getValue()));
        return new Program<>(simulation.code().mapOutput(task::bitOf), awake, t, task);
    }

    /** The decision of a simulator that left with these names, by process. The first is its own. */
    Bit bitOf(SortedMap<Integer, Integer> names) {
        List<Integer> ofSimulators = List.copyOf(names.headMap(2 * t + 1).values());
        int own = ofSimulators.get(0);
        long missingBelow =
                own - 1 - names.values().stream().filter(name -> name < own).count();
        boolean low = ofSimulators.size() > 1 ? own < ofSimulators.get(1) : missingBelow < t;
        return new Bit(low ? 0 : 1, Collections.max(names.values()));
    }

    @Override
    public Judge<Stance, Decisions> judge(Lineup lineup) {
        Judge<Stance, Decisions> bits = new DecisionTask((simulator, bit, before) -> Optional.empty()).judge(lineup);
        List<Bit> decided = new ArrayList<>();
        return new Judge<>() {
            @Override
            public Optional<Violation> observe(int simulator, Stance stance) {
                if (!(stance.value() instanceof Bit bit)) {
                    return bits.observe(simulator, stance);
                }
                decided.add(bit);
                return bits.observe(simulator, new Stance.Decided(bit.bit())).or(() -> symmetryOf(decided));
            }

            @Override
            public IntStream waiting(IntPredicate crashed) {
                return bits.waiting(crashed);
            }

            @Override
            public Decisions result() {
                return bits.result();
            }
        };
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "decide a bit";
    }

    private Optional<Violation> symmetryOf(List<Bit> decided) {
        int first = decided.get(0).bit();
        return decided.size() == t + 1
                        && decided.stream().allMatch(bit -> bit.bit() == first && bit.highestName() < processes)
                ? Optional.of(new Violation(
                        SYMMETRY,
                        "all " + (t + 1) + " simulators decided " + first + ", with names within " + (processes - 1)))
                : Optional.empty();
    }
}
