package dev.hustings.tasks;

import dev.hustings.decision.DecisionTask;
import dev.hustings.input.BadInputException;
import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.View;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Renaming that tolerates t crashes, after Attiya et al. (1990). A process suggests a name, and keeps it if nobody else
 * suggests the same. Only the t + 1 with the lowest original names among the undecided may suggest, so one of those is
 * alive, and p processes stay within the names 1 to p + t.
 */
public record Renaming(int t) implements Code<Long, Renaming.Claim, Integer> {
    /** The property that two processes break by taking one name. */
    public static final String UNIQUENESS = "unique names";

    /** The property that a name outside the range breaks. */
    public static final String RANGE = "range of names";

    private static final int NONE = 0;

    /** A process's cell. The suggestion is 0 until it makes one. */
    public record Claim(long original, int suggestion, boolean kept) {}

    /** Renames processes with these original names into 1 to n + t. */
    public static Program<Long, Integer> program(List<Long> originals, int t) {
        Set<Long> seen = new HashSet<>();
        for (long original : originals) {
            if (!seen.add(original)) {
                throw new BadInputException("two processes have the input " + original
                        + ", and renaming tells processes apart by their inputs alone; make them distinct");
            }
        }
        return Program.of(new Renaming(t), originals, t, into(originals.size() + t));
    }

    /** The task: no two processes decide the same, and each decides a name from 1 to {@code names}. */
    public static DecisionTask into(int names) {
        return new DecisionTask((process, value, before) -> {
            Lineup lineup = before.lineup();
            if (!(value instanceof Integer name) || name < 1 || name > names) {
                return Optional.of(new Violation(
                        RANGE, lineup.describe(process) + " took " + value + ", which is not from 1 to " + names));
            }
            return Optional.ofNullable(before.deciders().get(value))
                    .map(other -> new Violation(
                            UNIQUENESS,
                            lineup.describe(process) + " and " + lineup.describe(other) + " both took " + value));
        });
    }

    @Override
    public Claim start(int process, Long original) {
        return new Claim(original, NONE, false);
    }

    @Override
    public Claim next(Claim me, View<Claim> view) {
        if (me.suggestion() != NONE && !isContested(me, view)) {
            return new Claim(me.original(), me.suggestion(), true);
        }
        int rank = rank(me, view);
        if (rank > t + 1) {
            return me;
        }
        BitSet taken = suggestedByOthers(me, view);
        int name = NONE;
        for (int free = 0; free < rank; free++) {
            name = taken.nextClearBit(name + 1);
        }
        return new Claim(me.original(), name, false);
    }

    @Override
    public Optional<Integer> output(Claim me) {
        return me.kept() ? Optional.of(me.suggestion()) : Optional.empty();
    }

    /** A process waits only for its rank to fall. */
    @Override
    public boolean concerns(Claim waiting, Claim written) {
        return written.kept() && written.original() < waiting.original();
    }

    /** Its place among the undecided, from 1. Most processes must wait, so the count stops when that is clear. */
    private int rank(Claim me, View<Claim> view) {
        int rank = 1;
        for (int process = 0; process < view.size() && rank <= t + 1; process++) {
            Claim other = view.cell(process).orElse(me);
            rank += !other.kept() && other.original() < me.original() ? 1 : 0;
        }
        return rank;
    }

    private static boolean isContested(Claim me, View<Claim> view) {
        for (int process = 0; process < view.size(); process++) {
            Claim other = view.cell(process).orElse(me);
            if (other.suggestion() == me.suggestion() && other.original() != me.original()) {
                return true;
            }
        }
        return false;
    }

    private static BitSet suggestedByOthers(Claim me, View<Claim> view) {
        var names = new BitSet();
        for (int process = 0; process < view.size(); process++) {
            Claim other = view.cell(process).orElse(me);
            if (other.original() != me.original()) {
                names.set(other.suggestion());
            }
        }
        return names;
    }
}
