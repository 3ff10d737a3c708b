package dev.hustings.cluster.lease;

import dev.hustings.cluster.leadership.Election;
import dev.hustings.cluster.leadership.ElectionEvent;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Term;
import dev.hustings.input.Durations;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One lease on one node. The election picks the node, and this picks among the owners on it. */
final class Desk {
    private static final Duration FIRST_REMINDER = Duration.ofMillis(10);

    /** One owner's attempt, and then its hold. */
    private static final class Claim {
        final String owner;
        final CompletableFuture<Boolean> answer = new CompletableFuture<>();
        Consumer<Optional<Throwable>> onLoss;
        volatile @Nullable Term term;
        final boolean missesLosses = isCalledByPekkosSingleton();

        Claim(String owner, Consumer<Optional<Throwable>> onLoss) {
            this.owner = owner;
            this.onLoss = onLoss;
        }
    }

    private final Leadership leadership;
    private final Election election;
    private final Executor executor;
    private final Map<String, Claim> unheeded = new HashMap<>();
    private volatile @Nullable Claim claim;

    private Desk(Leadership leadership, Election election) {
        this.leadership = leadership;
        this.election = election;
        this.executor = leadership.system().executionContext();
    }

    static Desk open(Leadership leadership, Election election) {
        var desk = new Desk(leadership, election);
        election.listen(desk::heard);
        return desk;
    }

    synchronized CompletionStage<Boolean> acquire(
            String owner, Consumer<Optional<Throwable>> onLoss, Duration timeout) {
        Claim earlier = claim;
        Term term = earlier == null ? null : earlier.term;
        if (earlier != null && term != null && !term.isValid()) {
            lose(earlier);
        } else if (earlier != null && earlier.owner.equals(owner)) {
            earlier.onLoss = onLoss;
            return earlier.answer.minimalCompletionStage();
        } else if (earlier != null) {
            return CompletableFuture.completedStage(false);
        }
        unheeded.remove(owner);
        var attempt = new Claim(owner, onLoss);
        claim = attempt;
        election.campaign();
        // A holder that has just died or let go is waited out, since Pekko's clients ask again only after seconds.
        Duration failover = leadership.settings().timing().promise().multipliedBy(2);
        after(failover, () -> refuseIfTaken(attempt));
        after(timeout, () -> giveUp(attempt, timeout));
        return attempt.answer.minimalCompletionStage();
    }

    synchronized CompletionStage<Boolean> release(String owner, Duration timeout) {
        unheeded.remove(owner);
        Claim mine = claim;
        if (mine == null || !mine.owner.equals(owner)) {
            return CompletableFuture.completedStage(true);
        }
        if (mine.term == null) {
            executor.execute(() -> mine.answer.complete(false));
        }
        var released = withdraw().thenApply(nothing -> true).toCompletableFuture();
        after(timeout, () -> released.completeExceptionally(unknown("released", timeout)));
        return released.minimalCompletionStage();
    }

    boolean isHeldBy(String owner) {
        Claim current = claim;
        Term term = current == null ? null : current.term;
        return current != null
                && term != null
                && current.owner.equals(owner)
                && current.answer.isDone()
                && term.isValid();
    }

    private synchronized void heard(ElectionEvent event) {
        Claim current = claim;
        if (current == null) {
            return;
        }
        Term term = current.term;
        // A term that is invalid already was won for an attempt that has been withdrawn.
        if (event instanceof ElectionEvent.Gained gained && gained.term().isValid()) {
            current.term = gained.term();
            executor.execute(() -> current.answer.complete(true));
        } else if (event instanceof ElectionEvent.Lost lost && term != null && term.token() == lost.token()) {
            lose(current);
        }
    }

    private void lose(Claim held) {
        withdraw();
        Consumer<Optional<Throwable>> onLoss = held.onLoss;
        Runnable tell = () -> onLoss.accept(Optional.empty());
        if (held.missesLosses) {
            unheeded.put(held.owner, held);
            tell = () -> remind(held, FIRST_REMINDER);
        }
        var unused = held.answer.thenRunAsync(tell, executor);
    }

    /** Ever more seldom, until the owner acquires or releases. Under the lock, so that none follows its next result. */
    private synchronized void remind(Claim lost, Duration pause) {
        if (lost.equals(unheeded.get(lost.owner)) && pause.toDays() == 0) {
            lost.onLoss.accept(Optional.empty());
            after(pause, () -> remind(lost, pause.multipliedBy(2)));
        }
    }

    /**
     * It gets the result and the loss by two routes, and drops a loss that comes first; it would then run without the
     * lease for good. No lease can tell when the result has arrived, and other clients expect one call.
     */
    private static boolean isCalledByPekkosSingleton() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(frame -> frame.getClassName().contains(".ClusterSingletonManager")));
    }

    private synchronized void refuseIfTaken(Claim attempt) {
        boolean taken = election.leader()
                .filter(leader -> !leader.node().equals(leadership.system().address()))
                .isPresent();
        if (isOpen(attempt) && taken) {
            withdraw();
            executor.execute(() -> attempt.answer.complete(false));
        }
    }

    private synchronized void giveUp(Claim attempt, Duration timeout) {
        refuseIfTaken(attempt);
        if (isOpen(attempt)) {
            withdraw();
            executor.execute(() -> attempt.answer.completeExceptionally(unknown("acquired", timeout)));
        }
    }

    private boolean isOpen(Claim attempt) {
        return attempt.equals(claim) && attempt.term == null;
    }

    private CompletionStage<Void> withdraw() {
        claim = null;
        return election.resign();
    }

    private void after(Duration delay, Runnable task) {
        leadership
                .system()
                .scheduler()
                .scheduleOnce(delay, task, leadership.system().executionContext());
    }

    private TimeoutException unknown(String done, Duration timeout) {
        return new TimeoutException("no majority of the voters confirmed within " + Durations.format(timeout)
                + " that '" + election.name() + "' was " + done);
    }
}
