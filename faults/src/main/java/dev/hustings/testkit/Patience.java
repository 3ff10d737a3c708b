package dev.hustings.testkit;

import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Summary;
import java.time.Duration;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Waits for actors, and fails the test if they never answer. */
final class Patience {
    private Patience() {}

    static <T> T await(CompletionStage<T> answer, Duration limit) {
        try {
            return answer.toCompletableFuture().get(limit.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new AssertionError("interrupted while waiting for actors", e);
        } catch (ExecutionException | TimeoutException e) {
            if (e.getCause() instanceof BadInputException refusal) {
                throw new BadInputException(String.valueOf(refusal.getMessage()), e);
            }
            throw new AssertionError("no answer from the actors within " + Summary.time(limit), e);
        }
    }
}
