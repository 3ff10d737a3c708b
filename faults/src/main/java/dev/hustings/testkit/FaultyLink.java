package dev.hustings.testkit;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Trigger;
import dev.hustings.injection.Action;
import dev.hustings.input.BadInputException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;

/**
 * A faulty link in front of an ordinary actor. Give {@link #ref} to the sender in place of the actor's own reference;
 * neither needs to know of Hustings. Each fault acts on the messages sent after its method returns. Thread-safe.
 */
public final class FaultyLink<T> {
    /** What has become of the messages so far: {@code sent + duplicated = delivered + lost + held}. */
    public record Counts(long sent, long duplicated, long delivered, long lost, long held) {}

    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final Links LINK = Links.all();

    private final ActorRef<Object> relay;

    private FaultyLink(ActorRef<Object> relay) {
        this.relay = relay;
    }

    /** A healthy link to {@code target}. It lasts as long as the test kit. */
    public static <T> FaultyLink<T> to(ActorTestKit pekko, ActorRef<T> target) {
        return to(pekko, target, HustingsTestKit.DEFAULT_SEED);
    }

    /** {@code seed} fixes which messages a rate strikes. */
    public static <T> FaultyLink<T> to(ActorTestKit pekko, ActorRef<T> target, long seed) {
        return new FaultyLink<>(pekko.spawn(Relay.create(target.unsafeUpcast(), seed)));
    }

    /** The sender's end of the link. */
    public ActorRef<T> ref() {
        return relay.narrow();
    }

    /** Drops everything. */
    public FaultyLink<T> cut() {
        return apply(Faults.cut(LINK));
    }

    /** Keeps messages back, in order. */
    public FaultyLink<T> hold() {
        return apply(Faults.hold(LINK));
    }

    /** Ends a hold, and delivers what it kept back. */
    public FaultyLink<T> release() {
        return apply(Faults.release(LINK));
    }

    /** Makes every message late, in order. */
    public FaultyLink<T> delay(Duration delay) {
        return apply(Faults.delay(LINK, delay));
    }

    /** Drops messages of this type. */
    public FaultyLink<T> drop(Class<? extends T> type) {
        return apply(Faults.lose(LINK).ofType(type));
    }

    /** Ends every fault, and lets go of the messages that are kept back. */
    public FaultyLink<T> heal() {
        return apply(Faults.heal(LINK));
    }

    /** Applies any link fault that is made for {@link Links#all}, such as {@code duplicate(all()).withRate(0.5)}. */
    public FaultyLink<T> apply(Fault fault) {
        if (!fault.target().equals(LINK)
                || !(fault.trigger() instanceof Trigger.AtStart)
                || fault.duration().isPresent()) {
            throw new BadInputException("a faulty link takes faults on Links.all(), with no trigger or duration");
        }
        return act(new Action(fault, false));
    }

    /** The counts, once the link has dealt with all that was sent to it before this call. */
    public Counts counts() {
        return awaitSent(0);
    }

    /** Waits until this many messages have been sent on the link, whatever became of them. */
    public Counts awaitSent(long count) {
        return ask(Optional.empty(), count);
    }

    /** Like any message, a request waits behind those that were sent before it. */
    FaultyLink<T> act(Action action) {
        ask(Optional.of(action), 0);
        return this;
    }

    private Counts ask(Optional<Action> action, long sent) {
        var answer = new CompletableFuture<Counts>();
        relay.tell(new Relay.Request(action, sent, answer));
        return Patience.await(answer, PATIENCE);
    }
}
