package dev.hustings.bg;

import dev.hustings.decision.Decisions;
import dev.hustings.decision.Stance;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.Writing;
import dev.hustings.problem.Problem;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;

/**
 * The simulations of Gafni's "The Extended BG-Simulation and the Characterization of t-Resiliency" (2009). Each turns a
 * program into another, which {@link dev.hustings.memory.SharedMemory} runs, or which is simulated in its turn.
 */
public final class Simulations {
    /** The property that a simulator breaks by leaving without its own process's output, or with too few others. */
    public static final String OWN_OUTPUT = "own output";

    /** The most simulators times codes. A step may read that many slots. */
    public static final int MOST_SLOTS = 100_000;

    private Simulations() {}

    /**
     * Plain BG, for a colourless task: one in which any process may take over another's input or output. Processes 0
     * to t simulate all n, and each leaves with the first output that it finds. The other processes adopt one of those.
     */
    public static <I, O> Program<I, O> plain(Program<I, O> program) {
        int simulators = simulatorsFor(program);
        var simulator =
                new BgSimulator<>(program.code(), program.cells(), new Duty.Colourless<I, O>(), Agreement.PLAIN);
        return new Program<>(new Followers<>(simulator, simulators), program.inputs(), program.t(), program.task());
    }

    /**
     * Section 3.1: t + 1 simulators run a t-resilient program wait-free. Simulator i starts with the inputs of process i
     * and of n - t - 1 above it, and leaves with the outputs of process i and of n - t - 1 above it.
     */
    public static <I, O> Program<SortedMap<Integer, I>, SortedMap<Integer, O>> waitFree(Program<I, O> program) {
        return waitFree(program, Shares.of(program), Agreement.EXTENDED);
    }

    /** Section 3.1 with the inputs dealt otherwise; or with {@link Agreement#PLAIN}, to see why that is not enough. */
    public static <I, O> Program<SortedMap<Integer, I>, SortedMap<Integer, O>> waitFree(
            Program<I, O> program, Shares<I> shares, Agreement agreement) {
        shares.requireOf(program);
        int above = program.cells() - program.t() - 1;
        var simulator = new BgSimulator<>(program.code(), program.cells(), new Duty.WaitFree<I, O>(above), agreement);
        return Program.of(simulator, shares.bySimulator(), program.t(), new InducedTask(program.task(), above));
    }

    /**
     * Section 3.2: n processes, of which t may crash, solve a task by simulating t + 1 wait-free ones. Those take and
     * give values as the simulators of {@link #waitFree} do, and may be just those.
     */
    public static <I, O> Program<I, O> resilient(
            Code<SortedMap<Integer, I>, ?, SortedMap<Integer, O>> waitFree,
            List<I> inputs,
            int t,
            Problem<Stance, Decisions> task) {
        var simulator =
                new BgSimulator<>(waitFree, t + 1, new Duty.Resilient<I, O>(inputs.size() - t - 1), Agreement.EXTENDED);
        Program<I, O> program = Program.of(simulator, inputs, t, task);
        simulatorsFor(program);
        return program;
    }

    /** Section 3.2 over section 3.1: the same task again, through two simulations. */
    public static <I, O> Program<I, O> thereAndBack(Program<I, O> program) {
        return resilient(waitFree(program).code(), List.copyOf(program.inputs().values()), program.t(), program.task());
    }

    /** Whether this write puts a simulator in the doorway of an agreement. Faults can aim at it. */
    public static boolean entersDoorway(Writing write) {
        return cellOf(write).filter(cell -> cell.doorway().isPresent()).isPresent();
    }

    /** Whether this write puts that simulator in the doorway of an agreement on that code. */
    public static boolean entersDoorway(Writing write, int simulator, int code) {
        return cellOf(write)
                .filter(cell -> cell.simulator() == simulator && cell.doorway().equals(OptionalInt.of(code)))
                .isPresent();
    }

    /** The t + 1 for a program, or a refusal if it cannot be simulated. */
    static int simulatorsFor(Program<?, ?> program) {
        if (program.inputs().size() != program.cells()) {
            throw new BadInputException(
                    "a simulated program needs an input for each process from 0 to " + (program.cells() - 1));
        }
        Text.inRange("n(t + 1) in a simulation", (long) program.cells() * (program.t() + 1), 1, MOST_SLOTS);
        return program.t() + 1;
    }

    private static Optional<Cell<?, ?, ?>> cellOf(Writing write) {
        Object state = write.state() instanceof Followers.Part<?, ?> part
                ? part.leading().orElse(null)
                : write.state();
        return state instanceof Cell<?, ?, ?> cell ? Optional.of(cell) : Optional.empty();
    }
}
