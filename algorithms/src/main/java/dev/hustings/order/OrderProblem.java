package dev.hustings.order;

import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;

/**
 * The problem of uniform total order with optimistic delivery. Crashed members' deliveries count like any others.
 *
 * @param warmUp how many payloads come before those that count towards the {@link OrderResult#hitRate hit rate}
 * @param measured how many then count
 */
public record OrderProblem(long warmUp, long measured) implements Problem<Notice, OrderResult> {
    /** With the hit rate of the whole run. */
    public static final OrderProblem UNIFORM = new OrderProblem(0, Long.MAX_VALUE);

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
        return new OrderJudge(this, lineup);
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
