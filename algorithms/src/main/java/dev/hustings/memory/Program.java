package dev.hustings.memory;

import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.problem.Problem;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A code with all that a run of it needs. {@link SharedMemory} runs one, and a simulation turns one into another.
 *
 * @param inputs by process; one without an input takes no part
 * @param t how many of the processes may crash
 * @param task judges the inputs, as proposals, and the outputs, as decisions
 */
public record Program<I, O>(Code<I, ?, O> code, SortedMap<Integer, I> inputs, int t, Problem<Stance, Decisions> task) {
    public Program {
        Text.inRange("t", t, 0, Integer.MAX_VALUE);
        requireSurvivor(inputs.size(), t);
        Text.inRange("the number of a process", inputs.firstKey(), 0, Integer.MAX_VALUE);
        inputs = Collections.unmodifiableSortedMap(new TreeMap<>(inputs));
    }

    /** A program in which process i has input i of the list. */
    public static <I, O> Program<I, O> of(Code<I, ?, O> code, List<I> inputs, int t, Problem<Stance, Decisions> task) {
        SortedMap<Integer, I> byProcess = new TreeMap<>();
        inputs.forEach(input -> byProcess.put(byProcess.size(), input));
        return new Program<>(code, byProcess, t, task);
    }

    /** How many cells its memory has. */
    public int cells() {
        return inputs.lastKey() + 1;
    }

    /** Whether all processes but one may crash. Then none may ever wait for another, and every engine checks that. */
    public boolean isWaitFree() {
        return t == inputs.size() - 1;
    }

    static void requireSurvivor(int n, int t) {
        if (t >= n) {
            throw new BadInputException("t must be less than n, so that some process is sure to survive, but t=" + t
                    + " and n=" + n + "; lower t, or add processes");
        }
    }
}
