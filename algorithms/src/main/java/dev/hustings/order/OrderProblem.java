package dev.hustings.order;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;

/** The problem of uniform total order with optimistic delivery. Crashed members' deliveries count like any others. */
public enum OrderProblem implements Problem<Notice, OrderResult> {
    UNIFORM;

    /** All members' final deliveries are one sequence, with no gap that a snapshot does not stand for. */
    public static final String TOTAL_ORDER = "total order";

    /** Only what was sent is delivered, unchanged and once. */
    public static final String INTEGRITY = "integrity";

    /** The packets of one incarnation of a sender are delivered as they were sent, with none left out in between. */
    public static final String SENDER_ORDER = "sender order";

    /** Each final delivery confirms the oldest optimistic one that has not been revoked. */
    public static final String REVOCATION = "wrong guesses are revoked";

    @Override
    public Judge<Notice, OrderResult> judge(Lineup lineup) {
        return new OrderJudge(lineup);
    }

    @Override
    public boolean ignoresOutputOrder() {
        return true;
    }

    @Override
    public String goal() {
        return "deliver all that is multicast";
    }

    @Override
    public boolean isEndless() {
        return true;
    }
}
