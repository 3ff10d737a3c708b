package dev.hustings.cluster.links;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.wire.Vocabulary;
import java.security.SecureRandom;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Internal: one node's end of the links among the members of a roster: an actor that drives a {@link Crew}. It handles all that
 * has piled up and then sends, so messages are batched under load and a lone one leaves at once.
 *
 * <p>Only the crew may call {@link #send}, {@link #wakeIn} and {@link #declareRank}. The rest is thread-safe.
 */
public final class Station {
    private static final Logger LOG = LoggerFactory.getLogger(Station.class);
    private static final int MOST_TASKS_A_TURN = 4096;

    private enum Nudge implements DeadLetterSuppression {
        WORK,
        TICK,
        CLOSE
    }

    private final Switchboard switchboard;
    private final Endpoint here;
    private final LinkSettings settings;
    private final Exchange exchange;
    private final Alarm alarm;
    private final Queue<Object> tasks = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    /** Set until the station is started, so that nobody wakes an actor that is not there. */
    private final AtomicBoolean awake = new AtomicBoolean(true);

    private volatile @Nullable ActorRef<Object> actor;

    /** Refuses a roster that this node is not on. */
    public Station(ActorSystem<?> system, Roster roster, Vocabulary vocabulary, LinkSettings settings) {
        this.switchboard = Switchboard.of(system);
        long incarnation = new SecureRandom().nextLong(1, Long.MAX_VALUE / 2);
        this.here = new Endpoint(roster, switchboard.placeAmong(roster.members()), incarnation);
        this.settings = settings;
        switchboard.admitConfiguredPackages(vocabulary);
        this.exchange = new Exchange(switchboard, here, settings, vocabulary);
        this.alarm = new Alarm(switchboard.clock(), this::wake);
    }

    /**
     * Says which life of its store this is. The station is not believed, and stops, if another member has met it in a life
     * that this one cannot follow. Call it before {@link #start}; the crew calls it again whenever the store changes.
     */
    public void declareLife(Life life) {
        if (!life.equals(here.life)) {
            here.life = life;
            exchange.greetAgain();
        }
    }

    /** Tells nodes that have other members how strong this roster's claim to its name is. Zero makes none. */
    public void declareRank(long rank) {
        here.rank = rank;
    }

    /** Starts the actor, unless a station of the same name is open on this node, which is refused. */
    public void start(Crew crew) {
        actor = switchboard.open(here.roster.name(), here.incarnation, new Shift(crew));
        tell(Nudge.WORK);
    }

    /** This node's place in the roster. */
    public int self() {
        return here.place;
    }

    public LinkSettings settings() {
        return settings;
    }

    /** Hands the task to the crew, after those submitted before it. */
    public void submit(Object task) {
        if (!stopped.isDone()) {
            tasks.add(task);
            wake();
        }
    }

    /** Makes the station take a turn, which ends with {@link Crew#beforeSending}. */
    public void wake() {
        if (!awake.get() && awake.compareAndSet(false, true)) {
            tell(Nudge.WORK);
        }
    }

    /** Makes the station take a turn after this long, or sooner. */
    public void wakeIn(long nanos) {
        if (nanos <= 0) {
            wake();
        } else {
            alarm.ringWithin(nanos);
        }
    }

    /** Queues the message, or refuses it with a {@code BadInputException} if it cannot cross the wire. */
    public void send(int member, Object message) {
        exchange.send(member, message);
    }

    /** For the crew: how many bytes it has sent to the member that are not known to have arrived. */
    public long unacknowledged(int member) {
        return exchange.unacknowledged(member);
    }

    /** The links to the other members, in the roster's order. */
    public List<LinkMetrics> metrics() {
        return exchange.metrics();
    }

    /** Handles what was submitted so far, sends what the windows allow, and stops. The name is then free again. */
    public CompletionStage<Void> close() {
        submit(Nudge.CLOSE);
        return stopped.minimalCompletionStage();
    }

    private void tell(Nudge nudge) {
        requireNonNull(actor).tell(nudge);
    }

    private final class Shift extends ExtensibleBehavior<Object> {
        private final Crew crew;
        private @Nullable Future<?> ticker;

        Shift(Crew crew) {
            this.crew = crew;
        }

        @Override
        public Behavior<Object> receive(TypedActorContext<Object> context, Object message) {
            try {
                if (ticker == null) {
                    crew.started();
                    tick();
                }
                if (message == Nudge.WORK) {
                    return work() ? Behaviors.same() : stop(Optional.empty());
                } else if (message == Nudge.TICK) {
                    tick();
                } else {
                    exchange.accept(message, crew);
                }
                wake();
                return Behaviors.same();
            } catch (Throwable thrown) {
                // Even an error stays here: Pekko would end the host's system for it.
                return stop(Optional.of(thrown));
            }
        }

        @Override
        public Behavior<Object> receiveSignal(TypedActorContext<Object> context, Signal signal) {
            if (signal instanceof PostStop) {
                finish(Optional.empty());
            }
            return Behaviors.same();
        }

        private boolean work() {
            awake.set(false);
            boolean closing = false;
            Object task;
            for (int taken = 0; !closing && taken < MOST_TASKS_A_TURN && (task = tasks.poll()) != null; taken++) {
                closing = task == Nudge.CLOSE;
                if (!closing) {
                    crew.handle(task);
                }
            }
            crew.beforeSending();
            exchange.flush();
            if (!tasks.isEmpty()) {
                wake();
            }
            return !closing;
        }

        // Each tick asks for the next, so that they never pile up behind a pause.
        private void tick() {
            ticker = switchboard
                    .clock()
                    .schedule(() -> tell(Nudge.TICK), settings.heartbeat().toNanos(), TimeUnit.NANOSECONDS);
            exchange.tick();
            crew.tick();
        }

        private Behavior<Object> stop(Optional<Throwable> cause) {
            finish(cause);
            return Behaviors.stopped();
        }

        private void finish(Optional<Throwable> cause) {
            if (stopped.isDone()) {
                return;
            }
            if (ticker != null) {
                ticker.cancel(false);
            }
            alarm.cancel();
            switchboard.close(here.roster.name());
            try {
                crew.stopped(cause);
            } catch (RuntimeException e) {
                LOG.error("'{}' failed while it stopped", here.roster.name(), e);
            } finally {
                stopped.complete(null);
                tasks.clear();
            }
        }
    }
}
