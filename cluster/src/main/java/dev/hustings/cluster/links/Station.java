package dev.hustings.cluster.links;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.links.Frame.Data;
import dev.hustings.cluster.links.Frame.Hello;
import dev.hustings.cluster.wire.MalformedException;
import dev.hustings.cluster.wire.Vocabulary;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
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
 * One node's end of the links among the members of a roster: an actor that drives a {@link Crew}. It handles all that
 * has piled up and then sends, so messages are batched under load and a lone one leaves at once.
 *
 * <p>Only the crew may call {@link #send} and {@link #wakeIn}. The rest is thread-safe.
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
    private final Roster roster;
    private final int self;
    private final LinkSettings settings;
    private final long incarnation = new SecureRandom().nextLong(1, Long.MAX_VALUE / 2);
    private final Map<Integer, Link> links = new TreeMap<>();
    private final Map<Address, String> refusals = new HashMap<>();
    private final Queue<Object> tasks = new ConcurrentLinkedQueue<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();

    /** Set until the station is started, so that nobody wakes an actor that is not there. */
    private final AtomicBoolean awake = new AtomicBoolean(true);

    private volatile @Nullable ActorRef<Object> actor;
    private volatile List<LinkMetrics> metrics;
    private @Nullable Future<?> alarm;
    private long alarmNanos;

    /** Refuses a roster that this node is not on. */
    public Station(ActorSystem<?> system, Roster roster, Vocabulary vocabulary, LinkSettings settings) {
        this.switchboard = Switchboard.of(system);
        this.roster = roster;
        this.self = switchboard.placeAmong(roster.members());
        this.settings = settings;
        switchboard.admitConfiguredPackages(vocabulary);
        for (int peer = 0; peer < roster.members().size(); peer++) {
            if (peer != self) {
                Link.Carrier carrier = switchboard.carrierTo(roster.members().get(peer));
                links.put(peer, new Link(roster, self, peer, incarnation, settings, vocabulary, carrier));
            }
        }
        this.metrics = links.values().stream().map(Link::metrics).toList();
    }

    /**
     * Says which life of its store this is. The station is not believed, and stops, if another member has met it in a life
     * that this one cannot follow. Call it before {@link #start}.
     */
    public void declareLife(Life life) {
        links.values().forEach(link -> link.declareLife(life));
    }

    /** Starts the actor, unless a station of the same name is open on this node, which is refused. */
    public void start(Crew crew) {
        actor = switchboard.open(roster.name(), incarnation, new Shift(crew));
        tell(Nudge.WORK);
    }

    /** This node's place in the roster. */
    public int self() {
        return self;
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
        long now = System.nanoTime();
        if (nanos <= 0) {
            wake();
        } else if (alarm == null || alarmNanos - now <= 0 || alarmNanos - now > nanos) {
            if (alarm != null) {
                alarm.cancel(false);
            }
            alarmNanos = now + nanos;
            alarm = switchboard.clock().schedule(this::wake, nanos, TimeUnit.NANOSECONDS);
        }
    }

    /** Queues the message, or refuses it with a {@link BadInputException} if it cannot cross the wire. */
    public void send(int member, Object message) {
        requireNonNull(links.get(member), "a link to another member").send(message);
    }

    /** The links to the other members, in the roster's order. */
    public List<LinkMetrics> metrics() {
        return metrics;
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
                    switchboard.parse(message).ifPresent(this::accept);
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
            links.values().forEach(Link::flush);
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
            links.values().forEach(Link::tick);
            metrics = links.values().stream().map(Link::metrics).toList();
            crew.tick();
        }

        private void accept(Frame frame) {
            if (frame instanceof Hello hello) {
                greeted(hello);
            } else if (frame instanceof Data data && links.containsKey(data.from())) {
                for (Object message : read(data)) {
                    crew.received(data.from(), message);
                }
            }
        }

        private List<Object> read(Data data) {
            try {
                return requireNonNull(links.get(data.from())).accept(data);
            } catch (MalformedException e) {
                switchboard.dropped(e);
                crew.unreadable(data.from(), String.valueOf(e.getMessage()));
                return List.of();
            }
        }

        private void greeted(Hello hello) {
            Address node = hello.sender();
            Optional<String> disagreement = roster.disagreement(node, hello.roster());
            Link link = links.get(roster.members().indexOf(node));
            if (disagreement.isPresent()) {
                refuse(hello, link, disagreement.get());
            } else if (link != null) {
                refusals.remove(node);
                if (link.greeted(hello)) {
                    crew.restarted(hello.from());
                }
            }
        }

        private void refuse(Hello hello, @Nullable Link link, String why) {
            if (hello.echo() == 0) {
                // The other node may be no member of ours, and would then never hear why it is ignored.
                Hello answer = Link.refusal(roster, self, incarnation, hello.challenge());
                switchboard.carrierTo(hello.sender()).carry(hello.incarnation(), answer.toBytes());
            }
            if (link != null) {
                link.refuse(why);
            }
            if (refusals.size() > 2 * Roster.MOST_MEMBERS) {
                refusals.clear();
            }
            if (!why.equals(refusals.put(hello.sender(), why))) {
                crew.refused(hello.sender(), why);
            }
        }

        private Behavior<Object> stop(Optional<Throwable> cause) {
            finish(cause);
            return Behaviors.stopped();
        }

        private void finish(Optional<Throwable> cause) {
            if (stopped.isDone()) {
                return;
            }
            Stream.of(ticker, alarm).filter(Objects::nonNull).forEach(pending -> pending.cancel(false));
            switchboard.close(roster.name());
            try {
                crew.stopped(cause);
            } catch (RuntimeException e) {
                LOG.error("'{}' failed while it stopped", roster.name(), e);
            } finally {
                stopped.complete(null);
                tasks.clear();
            }
        }
    }
}
