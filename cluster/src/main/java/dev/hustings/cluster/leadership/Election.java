package dev.hustings.cluster.leadership;

import dev.hustings.leadership.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One named election, as this node sees it. The node only follows until it {@link #campaign}s. Thread-safe. */
public final class Election {
    /** Elections with this prefix serve Pekko leases. A shutdown resigns them last, when their clients have stopped. */
    public static final String LEASE_PREFIX = "lease/";

    private static final Logger LOG = LoggerFactory.getLogger(Leadership.class);

    /** Ends a subscription. */
    @FunctionalInterface
    public interface Subscription {
        void cancel();
    }

    /** A resignation that the voter has handled. It is done once no term up to {@code epoch} is this node's. */
    private record Departure(long epoch, CompletableFuture<Void> done) {}

    private final String name;
    private final Clerk clerk;
    private final List<Consumer<ElectionEvent>> listeners = new CopyOnWriteArrayList<>();
    private final Queue<CompletableFuture<Void>> resigning = new ConcurrentLinkedQueue<>();
    private final List<Departure> departures = new ArrayList<>();
    private final AtomicLong resignationsAsked = new AtomicLong();
    private long resignationsHandled;
    private volatile Optional<Term> term = Optional.empty();
    private volatile Optional<Leader> leader = Optional.empty();

    Election(String name, Clerk clerk) {
        this.name = name;
        this.clerk = clerk;
    }

    public String name() {
        return name;
    }

    /** Stands whenever there is no leader, also after losing a term, until {@link #resign}. It unseats nobody. */
    public void campaign() {
        clerk.give(new Request.Campaign(name));
    }

    /**
     * Stops leading and standing. The term is invalid when this returns, and a successor may act at once, so stop the
     * leader's work first.
     *
     * @return completes when a majority has recorded that, or this voter has stopped
     */
    public CompletionStage<Void> resign() {
        var done = new CompletableFuture<Void>();
        // The voter's confirmations are matched with the requests by their order.
        synchronized (resigning) {
            resignationsAsked.incrementAndGet();
            resigning.add(done);
            clerk.give(new Request.Resign(name));
        }
        if (clerk.hasStopped()) {
            done.complete(null);
        }
        return done.thenApplyAsync(nothing -> null, clerk.executor());
    }

    /** Whether this node's lease is valid at this moment, by the monotonic clock. It does not block. */
    public boolean isLeader() {
        return term().isPresent();
    }

    /** This node's term, if it is valid at this moment. */
    public Optional<Term> term() {
        return term.filter(Term::isValid);
    }

    /** Who leads, as far as this node knows. It is for finding the leader, and no ground for acting as one. */
    public Optional<Leader> leader() {
        return leader;
    }

    /** Sends the actor the present state and then every change, until the subscription is cancelled. */
    public Subscription subscribe(ActorRef<? super ElectionEvent> subscriber) {
        return listen(subscriber::tell);
    }

    /**
     * As {@link #subscribe}, but calls the listener on the voter's own thread. So on a resignation it hears {@code Lost}
     * before a successor can gain; and it must not block, or this node loses every lease that it has.
     */
    public synchronized Subscription listen(Consumer<ElectionEvent> listener) {
        Consumer<ElectionEvent> guarded = event -> {
            try {
                listener.accept(event);
            } catch (RuntimeException e) {
                LOG.error("A listener to the election '{}' failed on {}", name, event, e);
            }
        };
        listeners.add(guarded);
        term.ifPresent(held -> guarded.accept(new ElectionEvent.Gained(held)));
        leader.ifPresent(known -> guarded.accept(new ElectionEvent.LeaderChanged(Optional.of(known))));
        return () -> listeners.remove(guarded);
    }

    synchronized Term gained(long token, Duration until) {
        long handled = resignationsHandled;
        var gained = new Term(token, until, clerk::nanos, () -> resignationsAsked.get() != handled);
        term = Optional.of(gained);
        publish(new ElectionEvent.Gained(gained));
        return gained;
    }

    synchronized void lost() {
        term.ifPresent(held -> {
            held.end();
            term = Optional.empty();
            publish(new ElectionEvent.Lost(held.token()));
        });
    }

    synchronized void resigned(long epoch) {
        resignationsHandled++;
        departures.add(new Departure(epoch, resigning.remove()));
    }

    /** {@code elected} is what the charter says, and {@code current} whether a majority answers this node. */
    synchronized void update(Optional<Leader> elected, boolean current) {
        Optional<Leader> mine = elected.filter(named -> named.node().equals(clerk.self()));
        departures.removeIf(departure ->
                mine.map(named -> named.token() > departure.epoch()).orElse(true)
                        && departure.done().complete(null));
        Optional<Leader> known = elected.filter(named -> current && (mine.isEmpty() || term.isPresent()));
        if (!known.equals(leader)) {
            leader = known;
            publish(new ElectionEvent.LeaderChanged(known));
        }
    }

    synchronized void stopped() {
        lost();
        update(Optional.empty(), false);
        resigning.forEach(done -> done.complete(null));
    }

    private void publish(ElectionEvent event) {
        listeners.forEach(listener -> listener.accept(event));
    }
}
