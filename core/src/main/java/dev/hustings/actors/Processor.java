package dev.hustings.actors;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Stepper;
import dev.hustings.protocol.Timer;
import java.util.Map;
import org.apache.pekko.actor.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The typed actor of one processor. Only this actor runs the processor's state machine. */
final class Processor extends ExtensibleBehavior<Wake> {
    final int position;
    final Mailboxes mailboxes = new Mailboxes();
    Object state = Stepper.Dormant.ASLEEP;

    @Nullable
    Map<Timer, Alarms.Alarm> timers;

    private final ActorNetwork network;

    /** Without its typed wrapper, which would cost a cache miss at every hop. */
    private @Nullable ActorRef self;

    Processor(ActorNetwork network, int position) {
        this.network = network;
        this.position = position;
    }

    /** The first activation. Nobody wakes a processor before it is over, which also publishes the reference. */
    Behavior<Wake> start(ActorContext<Wake> context) {
        self = Adapter.toClassic(context.getSelf());
        network.turnOfThisThread().serve(this);
        return this;
    }

    void wake() {
        requireNonNull(self).tell(Wake.UP, ActorRef.noSender());
    }

    @Override
    public Behavior<Wake> receive(TypedActorContext<Wake> context, Wake wake) {
        network.turnOfThisThread().serve(this);
        return Behaviors.same();
    }

    @Override
    public Behavior<Wake> receiveSignal(TypedActorContext<Wake> context, Signal signal) {
        return Behaviors.same();
    }
}
