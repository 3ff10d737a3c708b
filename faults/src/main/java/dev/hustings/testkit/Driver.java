package dev.hustings.testkit;

import dev.hustings.faults.Fault;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import java.util.concurrent.CompletableFuture;

/** A run on one engine, as a test steers it. Each method returns when it has taken effect. */
interface Driver<R extends Result> {
    void inject(Fault fault);

    void give(int position, Input input);

    /** Waits until nothing more can happen. */
    void settle();

    /** Waits until {@code event} is done, or nothing more can happen. */
    void await(CompletableFuture<?> event);

    Traffic traffic();

    Outcome<R> finish();

    /** Ends the run without an outcome, and without waiting. */
    void abandon();
}
