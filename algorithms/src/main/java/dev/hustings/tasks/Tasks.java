package dev.hustings.tasks;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.bg.Agreement;
import dev.hustings.bg.Shares;
import dev.hustings.bg.Simulations;
import dev.hustings.decision.DecisionTask;
import dev.hustings.decision.Decisions;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.memory.Program;
import dev.hustings.memory.SharedMemory;
import dev.hustings.protocol.Grant;
import java.util.List;

/** The shared-memory algorithms: three tasks solved directly, and the two simulations, which run any of them. */
public final class Tasks implements AlgorithmProvider {
    private static final String GAFNI = "Gafni (2009)";
    private static final String K = "the most values that set agreement may decide (default: t + 1)";

    private enum Task {
        RENAMING,
        SET_AGREEMENT,
        COMMIT_ADOPT
    }

    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(commitAdopt(), renaming(), setAgreement(), bg(), extendedBg());
    }

    /** Wait-free commit-adopt. Its decisions are {@link dev.hustings.bg.CommitAdopt.Grade}s. */
    public static Algorithm<Decisions> commitAdopt() {
        return SharedMemory.algorithm(
                "commit-adopt",
                it -> it.source(GAFNI + ", section 2.3")
                        .option("t", "how many processes may crash (default: all but one)"),
                known -> Grading.program(SharedMemory.inputs(known), SharedMemory.t(known, known.size() - 1)));
    }

    /** Renaming into 1 to n + t. Its decisions are the names. */
    public static Algorithm<Decisions> renaming() {
        return SharedMemory.algorithm(
                "renaming", it -> it.source("Attiya et al. (1990)"), known -> direct(Task.RENAMING, known));
    }

    /** Agreement on at most k of the inputs; k is t + 1 unless it is set. */
    public static Algorithm<Decisions> setAgreement() {
        return SharedMemory.algorithm(
                "set-agreement",
                it -> it.source("Chaudhuri (1993)").option("k", K),
                known -> direct(Task.SET_AGREEMENT, known));
    }

    /** {@link Simulations#plain}, of set agreement unless the setting {@code task} names another. */
    public static Algorithm<Decisions> bg() {
        return SharedMemory.algorithm(
                "bg",
                it -> it.source("Borowsky and Gafni (1993)")
                        .option("task", "set-agreement (default) or commit-adopt; processes 0 to t simulate it")
                        .option("k", K),
                known -> {
                    Task task = task(known, Task.SET_AGREEMENT);
                    known.require(
                            task != Task.RENAMING,
                            () -> "in bg a process adopts another's output, which no process may do in"
                                    + " renaming; use extended-bg");
                    return Simulations.plain(direct(task, known));
                });
    }

    /** {@link Simulations#waitFree} of renaming, unless the settings {@code section} and {@code task} say otherwise. */
    public static Algorithm<Decisions> extendedBg() {
        return SharedMemory.algorithm(
                "extended-bg",
                it -> it.source(GAFNI)
                        .knows("the size, t, its position and its inputs", Grant.POSITION)
                        .option(
                                "section",
                                "3.1 (default): processes 0 to t simulate all, wait-free; 3.2: all simulate those"
                                        + " t + 1; 4.1: weak symmetry breaking from renaming")
                        .option("task", "renaming (default), set-agreement or commit-adopt")
                        .option("k", K)
                        .option("shares", "in 3.1, each simulator's processes and inputs, such as 0:5,2:9/1:7,2:9")
                        .option("agreement", "in 3.1, extended (default), or plain to go without aborts"),
                Tasks::extended);
    }

    private static Program<?, ?> extended(Knowledge known) {
        String section =
                Names.find("section", known.text("section").orElse("3.1"), List.of("3.1", "3.2", "4.1"), name -> name);
        Task task = task(known, Task.RENAMING);
        if (section.equals("3.1")) {
            return waitFree(task, known);
        }
        refuse(known, "section " + section, "shares", "agreement");
        if (section.equals("3.2")) {
            return Simulations.thereAndBack(direct(task, known));
        }
        if (task != Task.RENAMING) {
            throw new BadInputException(
                    "section 4.1 simulates renaming, not " + Names.of(task) + "; leave the task out");
        }
        refuse(known, "section 4.1", "k");
        return SymmetryBreaking.program(SharedMemory.inputs(known), SharedMemory.t(known));
    }

    private static Program<?, ?> waitFree(Task task, Knowledge known) {
        Agreement agreement = Names.find("agreement", known.text("agreement").orElse("extended"), Agreement.class);
        if (known.text("shares").isEmpty()) {
            Program<Long, ?> program = direct(task, known);
            return Simulations.waitFree(program, Shares.of(program), agreement);
        }
        // Shares stand in for t and the inputs. If those are set too, they must match.
        Shares<Long> shares = Shares.parse(known.size(), known.text("shares").get());
        List<Long> inputs = known.text("inputs").isPresent() ? SharedMemory.inputs(known) : shares.inputs();
        int t = SharedMemory.t(known, shares.bySimulator().size() - 1);
        return Simulations.waitFree(program(task, known, inputs, t), shares, agreement);
    }

    private static Task task(Knowledge known, Task fallback) {
        return known.text("task")
                .map(typed -> Names.find("task", typed, Task.class))
                .orElse(fallback);
    }

    private static Program<Long, ?> direct(Task task, Knowledge known) {
        return program(task, known, SharedMemory.inputs(known), SharedMemory.t(known));
    }

    private static Program<Long, ?> program(Task task, Knowledge known, List<Long> inputs, int t) {
        if (task != Task.SET_AGREEMENT) {
            refuse(known, Names.of(task), "k");
            return task == Task.RENAMING ? Renaming.program(inputs, t) : Grading.program(inputs, t);
        }
        int k = known.count("k", 1, t + 1);
        known.require(
                k > t,
                () -> "set agreement needs k > t, but k=" + k + " and t=" + t + ": if k processes may crash, no"
                        + " protocol keeps to k values. Raise k, or lower t");
        return Program.of(new SetAgreement(t), inputs, t, DecisionTask.agreeingOn(k));
    }

    private static void refuse(Knowledge known, String where, String... keys) {
        for (String key : keys) {
            if (known.text(key).isPresent()) {
                throw new BadInputException("the setting " + key + " means nothing in " + where + "; leave it out");
            }
        }
    }
}
