package dev.hustings.testkit;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Filter;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A run that a test steers and then judges. Each {@code expect} method lets the run end first. For use from the test's
 * own thread.
 *
 * <p>On actors the run goes on while the test does, so to act in mid-run start it with a link held or a processor paused,
 * and {@link #settle}.
 */
public final class TestRun<R extends Result> {
    private final Scenario<R> scenario;
    private final Driver<R> driver;
    private final Outputs outputs;
    private final Evidence evidence;
    private volatile @Nullable Outcome<R> outcome;

    TestRun(Scenario<R> scenario, Driver<R> driver, Outputs outputs, Evidence evidence) {
        this.scenario = scenario;
        this.driver = driver;
        this.outputs = outputs;
        this.evidence = evidence;
    }

    /** Applies a fault, or ends one. It is in force when this returns. */
    public TestRun<R> inject(Fault fault) {
        running().inject(fault);
        return this;
    }

    /** Makes the link between these positions drop everything, both ways. */
    public TestRun<R> cut(int first, int second) {
        return inject(Faults.cut(first, second));
    }

    /** Makes the link between these positions keep its messages back, in order, until it is released. */
    public TestRun<R> hold(int first, int second) {
        return inject(Faults.hold(Links.between(first, second)));
    }

    /** Lets go of what the link between these positions holds. */
    public TestRun<R> release(int first, int second) {
        return inject(Faults.release(Links.between(first, second)));
    }

    /** Ends every fault on the link between these positions. */
    public TestRun<R> heal(int first, int second) {
        return inject(Faults.heal(Links.between(first, second)));
    }

    /** Ends every fault on every link. */
    public TestRun<R> healAll() {
        return inject(Faults.heal(Links.all()));
    }

    /** Hands an input to the processor at this position. */
    public TestRun<R> give(int position, Input input) {
        running().give(position, input);
        return this;
    }

    /** Waits until nothing is in flight and no timer is armed. The run stays open for more faults. */
    public TestRun<R> settle() {
        running().settle();
        return this;
    }

    /** Waits for the first output, past or future, of this type that meets the condition. */
    public <T> T awaitOutput(Class<T> type, Predicate<? super T> condition) {
        CompletableFuture<Object> found = outputs.first(Filter.matching(type, condition)::accepts);
        if (outcome == null) {
            driver.await(found);
        }
        if (!found.isDone()) {
            throw evidence.failure(
                    "an output of type " + type.getSimpleName() + " that meets the condition", Optional.of(outcome()));
        }
        return type.cast(found.join());
    }

    /** What the processor at this position has output so far. */
    public List<Object> outputs(int position) {
        return outputs.of(scenario.network().layout().requirePosition(position));
    }

    /** The account of all messages so far. */
    public Traffic traffic() {
        return outcome == null ? driver.traffic() : outcome.traffic();
    }

    /** Lets the run end, and returns how it did. */
    public Outcome<R> outcome() {
        Outcome<R> ended = outcome;
        if (ended == null) {
            ended = driver.finish();
            outcome = ended;
        }
        return ended;
    }

    /** Expects the goal to be reached with no property broken. */
    public Expectation<R> expectCompleted() {
        return expect(Status.COMPLETED);
    }

    /** Expects the run to come to rest short of its goal. */
    public Expectation<R> expectStalled() {
        return expect(Status.STALLED);
    }

    /** Expects the property of this name to be broken, such as {@link dev.hustings.election.Election#UNIQUENESS}. */
    public Expectation<R> expectViolated(String property) {
        return expect(Status.VIOLATED)
                .satisfying(
                        "the broken property to be '" + property + "'",
                        ended -> ended.diagnosis()
                                .violation()
                                .orElseThrow()
                                .property()
                                .equals(property));
    }

    /** Expects a completed election with exactly one leader. */
    public Expectation<R> expectOneLeader() {
        return expectCompleted()
                .election("one leader", result -> result.leaders().size() == 1);
    }

    /** Expects a completed election whose one leader has this id. */
    public Expectation<R> expectLeader(long id) {
        return expectCompleted()
                .election("the leader to be " + id, result -> result.leaders().equals(List.of(id)));
    }

    boolean hasEnded() {
        return outcome != null;
    }

    void abandon() {
        if (outcome == null) {
            driver.abandon();
        }
    }

    private Expectation<R> expect(Status status) {
        return new Expectation<>(outcome(), evidence)
                .satisfying("the run to be " + status, ended -> ended.status() == status);
    }

    private Driver<R> running() {
        if (outcome != null) {
            throw new IllegalStateException("the run has ended; steer it before the first expectation");
        }
        return driver;
    }
}
