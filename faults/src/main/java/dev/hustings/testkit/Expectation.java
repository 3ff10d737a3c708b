package dev.hustings.testkit;

import dev.hustings.election.Elected;
import dev.hustings.election.ElectionResult;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import java.util.Optional;
import java.util.function.Predicate;

/** Further checks of a run that has ended. A failure shows the seed, the outcome and the steps. */
public final class Expectation<R extends Result> {
    private final Outcome<R> outcome;
    private final Evidence evidence;

    Expectation(Outcome<R> outcome, Evidence evidence) {
        this.outcome = outcome;
        this.evidence = evidence;
    }

    /** Every processor knows a leader. */
    public Expectation<R> knownToAll() {
        return election("every processor to know the leader", result -> result.informed() == result.processors());
    }

    /** No more messages were sent than the algorithm's bound allows. */
    public Expectation<R> withinMessageBound() {
        return satisfying(
                "the messages to be within the algorithm's bound",
                ended -> ended.bound().isPresent()
                        && ended.traffic().messages() <= ended.bound().getAsLong());
    }

    /** Exactly this many messages were sent, declarations and lost ones included. */
    public Expectation<R> withMessages(long count) {
        return satisfying(
                Text.counted(count, "message"), ended -> ended.traffic().messages() == count);
    }

    /** Every message was delivered, lost or held. */
    public Expectation<R> withNothingInFlight() {
        return satisfying(
                "every message to be delivered, lost or held",
                ended -> ended.traffic().inFlight() == 0);
    }

    /** Any condition; {@code expectation} completes the sentence "expected ...". */
    public Expectation<R> satisfying(String expectation, Predicate<Outcome<R>> condition) {
        if (!condition.test(outcome)) {
            throw evidence.failure(expectation, Optional.of(outcome));
        }
        return this;
    }

    /** How the run ended, for assertions of your own. */
    public Outcome<R> outcome() {
        return outcome;
    }

    Expectation<R> election(String expectation, Predicate<ElectionResult> condition) {
        return satisfying(
                expectation, ended -> ended.result() instanceof Elected result && condition.test(result.election()));
    }
}
