package dev.hustings.bg;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.memory.Program;
import dev.hustings.trace.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * The inputs of the t + 1 simulators of section 3.1. Simulator i has the input of process i and those of n - t - 1
 * processes above i, and no two simulators differ on a process.
 *
 * @param n how many processes they simulate
 * @param bySimulator each simulator's inputs, by process
 */
public record Shares<I>(int n, List<SortedMap<Integer, I>> bySimulator) {
    public Shares {
        bySimulator = bySimulator.stream()
                .map(share -> Collections.unmodifiableSortedMap(new TreeMap<>(share)))
                .toList();
        int simulators = Text.inRange("the number of simulators of " + n + " processes", bySimulator.size(), 1, n);
        for (int simulator = 0; simulator < simulators; simulator++) {
            SortedMap<Integer, I> share = bySimulator.get(simulator);
            if (!fits(share, simulator, n, n - simulators)) {
                throw new BadInputException("simulator " + simulator + " needs the input of process " + simulator
                        + " and those of " + (n - simulators) + " more, from " + (simulator + 1) + " to " + (n - 1)
                        + ", but it has those of "
                        + (share.isEmpty() ? "none" : Text.some(share.keySet(), String::valueOf)));
            }
        }
        merge(bySimulator);
    }

    /** Each simulator gets the input of its own process, and those of all processes that have no simulator. */
    public static <I> Shares<I> of(Program<I, ?> program) {
        int simulators = Simulations.simulatorsFor(program);
        SortedMap<Integer, I> inputs = program.inputs();
        List<SortedMap<Integer, I>> shares = new ArrayList<>();
        for (int simulator = 0; simulator < simulators; simulator++) {
            SortedMap<Integer, I> share = new TreeMap<>(inputs.tailMap(simulators));
            share.putAll(inputs.subMap(simulator, simulator + 1));
            shares.add(share);
        }
        return new Shares<>(inputs.size(), shares);
    }

    /** Reads {@code 0:5,2:9/1:7,2:9}: for each simulator in turn, its processes with their inputs. */
    public static Shares<Long> parse(int n, String typed) {
        List<SortedMap<Integer, Long>> shares = new ArrayList<>();
        for (String listed : typed.split("/", -1)) {
            SortedMap<Integer, Long> share = new TreeMap<>();
            for (String item : Text.items(listed)) {
                String[] pair = item.split(":", -1);
                if (pair.length != 2) {
                    throw new BadInputException(
                            Text.quoted(item) + " is not PROCESS:INPUT; shares look like 0:5,2:9/1:7,2:9");
                }
                put(share, Text.count("a process", pair[0], 0), Text.wholeNumber("an input", pair[1]));
            }
            shares.add(share);
        }
        return new Shares<>(n, shares);
    }

    /** The input of every process, in order. */
    public List<I> inputs() {
        return List.copyOf(merge(bySimulator).values());
    }

    /** Refuses a program that is not the one whose inputs these are. */
    void requireOf(Program<I, ?> program) {
        int simulators = Simulations.simulatorsFor(program);
        if (n != program.cells() || bySimulator.size() != simulators) {
            throw new BadInputException(
                    "n=" + program.cells() + " and t=" + program.t() + " take " + Text.counted(simulators, "simulator")
                            + ", but the shares are for " + bySimulator.size() + ", with n=" + n);
        }
        merge(List.of(program.inputs(), merge(bySimulator)));
    }

    /** Whether these values are of the simulator's own process and of so many above it. */
    static boolean fits(SortedMap<Integer, ?> share, int simulator, int n, int above) {
        return share.size() == above + 1 && share.firstKey() == simulator && share.lastKey() < n;
    }

    private static <I> SortedMap<Integer, I> merge(List<SortedMap<Integer, I>> shares) {
        SortedMap<Integer, I> all = new TreeMap<>();
        shares.forEach(share -> share.forEach((process, input) -> put(all, process, input)));
        return all;
    }

    private static <I> void put(SortedMap<Integer, I> inputs, int process, I input) {
        I earlier = inputs.putIfAbsent(process, input);
        if (earlier != null && !earlier.equals(input)) {
            throw new BadInputException("conflicting inputs for process " + process + ": " + Values.describe(earlier)
                    + " and " + Values.describe(input)
                    + "; simulators run one process together, so give it the same input everywhere");
        }
    }
}
