package dev.hustings.leadership;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;

/** The problem of continuous election. Its goal is that each election has a leader who stays, and all know who. */
public final class Succession implements Problem<Notice, Reigns> {
    /** The property that two valid leases at one moment break. */
    public static final String NO_OVERLAP = "leases never overlap";

    /** The property that a token breaks if it is not above all before it in its election. */
    public static final String RISING_TOKENS = "tokens only rise";

    /** The property that two gains in a row break, or a loss of what was not gained. */
    public static final String ALTERNATION = "gained and lost alternate";

    /** The property that two charters for one epoch break. */
    public static final String AGREEMENT = "one charter an epoch";

    Succession() {}

    @Override
    public Judge<Notice, Reigns> judge(Lineup lineup) {
        return new SuccessionJudge(lineup);
    }

    // Leases are compared by their times, and the checker takes all steps of one moment before any of the next.
    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "know a lasting leader";
    }

    @Override
    public boolean isEndless() {
        return true;
    }
}
