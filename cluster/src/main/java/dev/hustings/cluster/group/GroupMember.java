package dev.hustings.cluster.group;

import dev.hustings.cluster.host.HostMetrics;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Snapshot;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.apache.pekko.Done;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.PreRestart;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.pattern.StatusReply;
import org.jspecify.annotations.Nullable;

/**
 * A member of a {@link Group} as a typed actor. It joins when it is spawned, sends each event to its subscriber, and
 * stops when it has left. If it is stopped from outside, it leaves.
 */
public final class GroupMember {
    public sealed interface Command {}

    /** Is answered when there is room for the next payload, or with an error if this one was refused. */
    public record Send(Payload payload, ActorRef<StatusReply<Done>> replyTo) implements Command {}

    /** In a group with views: asks for a new view, after all that was sent so far. */
    public record Flush() implements Command {}

    /** In a totally ordered group: answers a {@link dev.hustings.order.Notice.SnapshotWanted}. */
    public record Supply(Snapshot snapshot) implements Command {}

    public record GetMetrics(ActorRef<HostMetrics> replyTo) implements Command {}

    /** Leaves once all that was sent so far is delivered. */
    public record Leave() implements Command {}

    private record Ended(@Nullable Throwable failure) implements Command, DeadLetterSuppression {}

    private GroupMember() {}

    public static <E> Behavior<Command> create(Group<E> group, ActorRef<E> subscriber) {
        return create(group, subscriber, event -> event);
    }

    /** A member that sends each event to {@code subscriber} as a message of that actor's own protocol. */
    public static <E, T> Behavior<Command> create(Group<E> group, ActorRef<T> subscriber, Function<E, T> asMessage) {
        return Behaviors.setup(context -> {
            Membership member = group.join(context.getSystem(), event -> subscriber.tell(asMessage.apply(event)));
            context.pipeToSelf(member.whenEnded(), (done, failure) -> new Ended(failure));
            return Behaviors.receive(Command.class)
                    .onMessage(Ended.class, GroupMember::stop)
                    .onAnyMessage(command -> obey(member, command))
                    .onSignal(PreRestart.class, restart -> {
                        // The next incarnation needs the name and the folder at once.
                        member.close()
                                .handle((done, failure) -> done)
                                .toCompletableFuture()
                                .join();
                        return Behaviors.same();
                    })
                    .onSignal(PostStop.class, stopped -> {
                        member.leaveSoon();
                        return Behaviors.same();
                    })
                    .build();
        });
    }

    private static Behavior<Command> obey(Membership member, Command command) {
        if (command instanceof Send send) {
            member.multicast(send.payload())
                    .whenComplete((done, failure) -> send.replyTo()
                            .tell(failure == null ? StatusReply.ack() : StatusReply.error(causeOf(failure))));
        } else if (command instanceof Flush) {
            member.flush();
        } else if (command instanceof Supply supply) {
            member.supply(supply.snapshot());
        } else if (command instanceof GetMetrics get) {
            get.replyTo().tell(member.metrics());
        } else {
            member.leave();
        }
        return Behaviors.same();
    }

    private static Behavior<Command> stop(Ended ended) {
        if (ended.failure() != null) {
            throw new IllegalStateException("the member has stopped", causeOf(ended.failure()));
        }
        return Behaviors.stopped();
    }

    private static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
    }
}
