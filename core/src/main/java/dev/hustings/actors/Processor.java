package dev.hustings.actors;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Stepper;
import dev.hustings.protocol.Timer;
import java.util.Map;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ExtensibleBehavior;
import org.apache.pekko.actor.typed.Signal;
import org.apache.pekko.actor.typed.TypedActorContext;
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
    private @Nullable ActorRef<Wake> self;

    Processor(ActorNetwork network, int position) {
        this.network = network;
        this.position = position;
    }

    /** Nobody else wakes a processor before its first activation is over, which also publishes the reference. */
    void spawnedAs(ActorRef<Wake> ref) {
        self = ref;
        wake();
    }

    void wake() {
        requireNonNull(self).tell(Wake.UP);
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
