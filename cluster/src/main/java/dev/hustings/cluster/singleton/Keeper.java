package dev.hustings.cluster.singleton;

import static java.util.Objects.requireNonNull;

import com.typesafe.config.Config;
import dev.hustings.cluster.leadership.Election;
import dev.hustings.cluster.leadership.ElectionEvent;
import dev.hustings.cluster.leadership.Leader;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Term;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.apache.pekko.Done;
import org.apache.pekko.actor.ActorSelection;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.actor.CoordinatedShutdown;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/**
 * A singleton's parent and its proxy in one. It passes messages to its own child, or to the keeper on the leader's node,
 * which holds them until its child has started.
 */
final class Keeper<M> extends AbstractBehavior<Object> {
    private record Heard(ElectionEvent event) implements DeadLetterSuppression {}

    private enum Cue implements DeadLetterSuppression {
        CHILD_ENDED,
        STAND,
        RETRY,
        SHUT_DOWN,
        FORCE_STOP
    }

    private record Running<M>(ActorRef<M> actor, Term term) {}

    private final TimerScheduler<Object> timers;
    private final LeaderSingleton<M> singleton;
    private final Election election;
    private final Config config;
    private final Duration retry;
    private final int capacity;
    private final Election.Subscription subscription;
    private final Cancellable shutdownTask;
    private final CompletableFuture<Done> handedOver = new CompletableFuture<>();
    private final Deque<Object> waiting = new ArrayDeque<>();
    private @Nullable Term term;
    private @Nullable Running<M> child;
    private @Nullable ActorSelection elsewhere;
    private boolean shuttingDown;

    Keeper(
            ActorContext<Object> context,
            TimerScheduler<Object> timers,
            LeaderSingleton<M> singleton,
            Leadership leadership,
            boolean stands) {
        super(context);
        ActorRef<Object> self = context.getSelf();
        this.timers = timers;
        this.singleton = singleton;
        this.election = leadership.election("singleton/" + singleton.name());
        this.config = context.getSystem().settings().config().getConfig("hustings.leadership.singleton");
        this.capacity = config.getInt("buffer");
        this.retry = leadership.settings().timing().heartbeat();
        this.subscription = election.listen(event -> self.tell(new Heard(event)));
        Supplier<CompletionStage<Done>> handOver = () -> {
            self.tell(Cue.SHUT_DOWN);
            return handedOver;
        };
        this.shutdownTask = CoordinatedShutdown.get(context.getSystem())
                .addCancellableTask(
                        CoordinatedShutdown.PhaseServiceStop(), self.path().name(), handOver);
        if (stands) {
            election.campaign();
        }
    }

    @Override
    public Receive<Object> createReceive() {
        return newReceiveBuilder()
                .onMessage(Heard.class, heard -> hear(heard.event()))
                .onMessage(Cue.class, this::follow)
                .onAnyMessage(this::pass)
                .onSignal(PostStop.class, signal -> {
                    subscription.cancel();
                    shutdownTask.cancel();
                    election.resign();
                    return this;
                })
                .build();
    }

    private Behavior<Object> hear(ElectionEvent event) {
        if (event instanceof ElectionEvent.Gained gained) {
            term = gained.term();
        } else if (event instanceof ElectionEvent.Lost) {
            term = null;
            stopChild();
        } else if (event instanceof ElectionEvent.LeaderChanged changed) {
            String path = getContext().getSelf().path().toStringWithoutAddress();
            elsewhere = changed.leader()
                    .map(Leader::node)
                    .filter(node -> !node.equals(getContext().getSystem().address()))
                    .map(node -> getContext().getSystem().classicSystem().actorSelection(node + path))
                    .orElse(null);
        }
        return proceed();
    }

    private Behavior<Object> follow(Cue cue) {
        switch (cue) {
            case CHILD_ENDED -> childEnded();
            case STAND -> election.campaign();
            case SHUT_DOWN -> shutDown();
            case FORCE_STOP -> stopChild();
            case RETRY -> {}
        }
        return proceed();
    }

    private Behavior<Object> pass(Object message) {
        waiting.add(message);
        proceed();
        if (waiting.size() > capacity) {
            getContext().getSystem().deadLetters().tell(waiting.remove());
        }
        return this;
    }

    private void childEnded() {
        boolean inOffice = requireNonNull(child).term().equals(term);
        child = null;
        if (shuttingDown) {
            handOver();
        } else if (inOffice) {
            getContext().getLog().warn("The singleton '{}' has stopped, so this node hands over", singleton.name());
            term = null;
            election.resign();
            timers.startSingleTimer(Cue.STAND, config.getDuration("backoff"));
        }
    }

    private void shutDown() {
        shuttingDown = true;
        timers.cancel(Cue.STAND);
        if (child == null) {
            handOver();
        } else if (singleton.stopMessage().isPresent()) {
            child.actor().tell(singleton.stopMessage().get());
            timers.startSingleTimer(Cue.FORCE_STOP, config.getDuration("stop-timeout"));
        } else {
            stopChild();
        }
    }

    private void handOver() {
        election.resign();
        handedOver.complete(Done.done());
    }

    private void stopChild() {
        if (child != null) {
            getContext().stop(child.actor());
        }
    }

    /** A term's actor starts only when the last has ended, and gets messages only while the lease is valid. */
    private Behavior<Object> proceed() {
        Term current = term;
        boolean leads = current != null && current.isValid() && !shuttingDown;
        if (current != null && leads && child == null) {
            Behavior<M> behavior =
                    Behaviors.setup(context -> singleton.behavior().apply(current));
            child = new Running<>(getContext().spawn(behavior, "term-" + current.token(), singleton.props()), current);
            getContext().watchWith(child.actor(), Cue.CHILD_ENDED);
        }
        while (!waiting.isEmpty() && leads && child != null && child.term().equals(current)) {
            child.actor().unsafeUpcast().tell(waiting.remove());
        }
        while (!waiting.isEmpty() && elsewhere != null) {
            elsewhere.tell(waiting.remove(), org.apache.pekko.actor.ActorRef.noSender());
        }
        // A renewal that comes at the last moment makes a term valid again without an event.
        if (current != null && !leads && !shuttingDown && !timers.isTimerActive(Cue.RETRY)) {
            timers.startSingleTimer(Cue.RETRY, retry);
        }
        return this;
    }
}
