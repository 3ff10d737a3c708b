package dev.hustings.memory;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.decision.Decisions;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.protocol.Grant;
import dev.hustings.topology.Shape;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * Makes an {@link Algorithm} of a {@link Program}, to run on any engine. The processes are the positions of a complete
 * graph. The memory is made of servers besides those, named {@code memory}, or {@code replica1} and so on, and the
 * processes talk only to them.
 */
public final class SharedMemory {
    /** The property that a process breaks by waiting, in a program that claims to be wait-free. */
    public static final String WAIT_FREEDOM = "wait-freedom";

    /** The most processes. A step may read every cell, and a write may wake every process that waits. */
    public static final int MOST_PROCESSES = 10_000;

    private static final int MOST_REPLICAS = 99;

    private enum Kind {
        SINGLE,
        REPLICATED
    }

    private SharedMemory() {}

    /** An algorithm with the settings {@code t}, {@code inputs}, {@code memory} and {@code replicas}. */
    public static Algorithm<Decisions> algorithm(String name, Function<Knowledge, Program<?, ?>> program) {
        return algorithm(name, UnaryOperator.identity(), program);
    }

    /** The same, with a source or more settings. */
    public static Algorithm<Decisions> algorithm(
            String name,
            UnaryOperator<Algorithm.Builder<Object, Decisions>> more,
            Function<Knowledge, Program<?, ?>> program) {
        Function<Knowledge, Program<?, ?>> fitted = known -> fitted(name, known, program);
        return more.apply(Algorithm.named(name, ProgramTask.ANY)
                        .runsOn(Shape.COMPLETE)
                        .knows("the size, t, its position and its input", Grant.POSITION)
                        .option("t", "how many processes may crash (default: 1)")
                        .option("inputs", "whole numbers in position order (default: the ids)")
                        .option("memory", "single (default), which may not crash, or replicated")
                        .option("replicas", "how many servers the replicated memory has (default: 3)")
                        .servedBy(known -> memory(known).servers())
                        .judgedBy(known -> ProgramTask.of(fitted.apply(known)))
                        .tolerates(
                                "crashes of t processes, and of a minority of replicas but not of the single memory",
                                known -> Tolerance.upTo(fitted.apply(known).t(), FaultKind.CRASH)
                                        .andUpTo(memory(known).spareServers(), FaultKind.SERVER_CRASH))
                        .safeUnder(FaultKind.CRASH))
                .build(known -> {
                    Program<?, ?> chosen = fitted.apply(known);
                    return new Adapter<>(chosen, memory(known, Interest.of(chosen.code())), known.size());
                });
    }

    /** The setting {@code t}: 1 unless it is set, or there is only one process. */
    public static int t(Knowledge known) {
        return t(known, Math.min(1, known.size() - 1));
    }

    /** The setting {@code t}, with another default. */
    public static int t(Knowledge known, int fallback) {
        int t = known.count("t", 0, fallback);
        Program.requireSurvivor(known.size(), t);
        return t;
    }

    /** The setting {@code inputs}, or else the ids. */
    public static List<Long> inputs(Knowledge known) {
        List<Long> inputs = known.text("inputs")
                .map(typed -> Text.items(typed).stream()
                        .map(input -> Text.wholeNumber("an input", input))
                        .toList())
                .orElseGet(known::ids);
        if (inputs.size() != known.size()) {
            throw new BadInputException(known.topology() + " needs " + Text.counted(known.size(), "input")
                    + ", one for each process, but the list has " + Text.grouped(inputs.size()));
        }
        return inputs;
    }

    private static Program<?, ?> fitted(String name, Knowledge known, Function<Knowledge, Program<?, ?>> factory) {
        Text.inRange("the number of processes that share a memory", known.size(), 1, MOST_PROCESSES);
        Program<?, ?> program = factory.apply(known);
        if (program.cells() > known.size()) {
            throw new BadInputException(name + " has an input for process " + (program.cells() - 1) + ", which "
                    + known.topology() + " lacks; run it on complete:" + program.cells());
        }
        return program;
    }

    private static Memory<?, ?> memory(Knowledge known) {
        return memory(known, Interest.IN_EVERY_WRITE);
    }

    private static Memory<?, ?> memory(Knowledge known, Interest interest) {
        boolean counted = known.text("replicas").isPresent();
        Kind kind = known.text("memory")
                .map(typed -> Names.find("memory", typed, Kind.class))
                .orElse(counted ? Kind.REPLICATED : Kind.SINGLE);
        if (kind == Kind.REPLICATED) {
            return new ReplicatedMemory(
                    Text.inRange("replicas", known.count("replicas", 1, 3), 1, MOST_REPLICAS), interest);
        }
        if (counted) {
            throw new BadInputException(
                    "the single memory has no replicas; set memory=replicated, or leave replicas out");
        }
        return new SingleMemory(interest);
    }
}
