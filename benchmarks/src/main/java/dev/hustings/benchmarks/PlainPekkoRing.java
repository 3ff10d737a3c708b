package dev.hustings.benchmarks;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/** Chang-Roberts as one would write it on Pekko Typed: an actor for each processor, under one parent, wired by message. */
final class PlainPekkoRing extends AbstractBehavior<PlainPekkoRing.Message> {
    sealed interface Message {}

    private record Wire(ActorRef<Message> next) implements Message {}

    private record Start() implements Message {}

    private record Claim(long id) implements Message {}

    private record Declare(long leader) implements Message {}

    private final long id;
    private final Consumer<Long> onElected;
    private @Nullable ActorRef<Message> next;
    private boolean started;

    private PlainPekkoRing(ActorContext<Message> context, long id, Consumer<Long> onElected) {
        super(context);
        this.id = id;
        this.onElected = onElected;
    }

    /** {@code onElected} is given the leader once the declaration has gone round. */
    static Behavior<Void> create(long[] ids, Consumer<Long> onElected) {
        return Behaviors.setup(parent -> {
            List<ActorRef<Message>> ring = new ArrayList<>(ids.length);
            for (long id : ids) {
                ring.add(parent.spawn(
                        Behaviors.<Message>setup(context -> new PlainPekkoRing(context, id, onElected)),
                        "p" + ring.size()));
            }
            for (int position = 0; position < ids.length; position++) {
                ring.get(position).tell(new Wire(ring.get((position + 1) % ids.length)));
            }
            ring.forEach(processor -> processor.tell(new Start()));
            return Behaviors.empty();
        });
    }

    @Override
    public Receive<Message> createReceive() {
        return newReceiveBuilder()
                .onMessage(Claim.class, this::onClaim)
                .onMessage(Declare.class, this::onDeclare)
                .onMessage(Start.class, start -> wake())
                .onMessage(Wire.class, wire -> {
                    next = wire.next();
                    return this;
                })
                .build();
    }

    private Behavior<Message> wake() {
        if (!started) {
            started = true;
            requireNonNull(next).tell(new Claim(id));
        }
        return this;
    }

    private Behavior<Message> onClaim(Claim claim) {
        wake();
        if (claim.id() >= id) {
            requireNonNull(next).tell(claim.id() == id ? new Declare(id) : claim);
        }
        return this;
    }

    private Behavior<Message> onDeclare(Declare declare) {
        if (declare.leader() == id) {
            onElected.accept(id);
        } else {
            requireNonNull(next).tell(declare);
        }
        return this;
    }
}
