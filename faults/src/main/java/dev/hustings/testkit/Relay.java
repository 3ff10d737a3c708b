package dev.hustings.testkit;

import dev.hustings.injection.Action;
import dev.hustings.injection.FaultyLinks;
import dev.hustings.injection.LinkTable;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;

/** The actor behind a {@link FaultyLink}. It passes users' messages through the same links as the engines use. */
final class Relay extends AbstractBehavior<Object> {
    /** Applies the action, if there is one, and answers once this many messages have been sent. */
    record Request(Optional<Action> action, long sent, CompletableFuture<FaultyLink.Counts> answer) {}

    private record DelayIsOver() {}

    private static final Channel CHANNEL = new Channel(0, 0);

    private final TimerScheduler<Object> timers;
    private final FaultyLinks links;
    private final List<Request> waiting = new ArrayList<>();
    private final long startNanos = System.nanoTime();
    private long sent;
    private long duplicated;
    private long delivered;
    private long lost;

    private Relay(ActorContext<Object> context, TimerScheduler<Object> timers, ActorRef<Object> target, long seed) {
        super(context);
        this.timers = timers;
        this.links = new FaultyLinks(
                LinkTable.healthy(Topology.complete(2), false), new Dice(seed, "link faults"), (channel, message) -> {
                    delivered++;
                    target.tell(message);
                });
    }

    static Behavior<Object> create(ActorRef<Object> target, long seed) {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> new Relay(context, timers, target, seed)));
    }

    @Override
    public Receive<Object> createReceive() {
        return newReceiveBuilder().onAnyMessage(this::handle).build();
    }

    private Behavior<Object> handle(Object message) {
        long now = System.nanoTime() - startNanos;
        links.advance(now);
        if (message instanceof Request request) {
            request.action().ifPresent(action -> links.apply(action, now));
            waiting.add(request);
        } else if (!(message instanceof DelayIsOver)) {
            int copies = links.carry(CHANNEL, message, now).copies();
            sent++;
            lost += copies == 0 ? 1 : 0;
            duplicated += Math.max(0, copies - 1);
        }
        if (links.nextDueNanos() != Long.MAX_VALUE) {
            timers.startSingleTimer(new DelayIsOver(), Duration.ofNanos(links.nextDueNanos() - now));
        }
        waiting.removeIf(request -> sent >= request.sent() && request.answer().complete(counts()));
        return this;
    }

    private FaultyLink.Counts counts() {
        return new FaultyLink.Counts(
                sent,
                duplicated,
                delivered,
                lost,
                links.keptBack(channel -> true).count());
    }
}
