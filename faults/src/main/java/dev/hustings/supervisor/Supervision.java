package dev.hustings.supervisor;

import dev.hustings.actors.ActorNetwork;
import dev.hustings.actors.Wakeup;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.injection.Injector;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.supervisor.FaultSupervisor.Command;
import dev.hustings.topology.Channel;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.jspecify.annotations.Nullable;

/** The behaviour behind {@link FaultSupervisor}. */
final class Supervision<R extends Result> extends AbstractBehavior<Command> {
    /** The network has come to rest, or something has come due. */
    record Look() implements Command, DeadLetterSuppression {}

    private static final Look LOOK = new Look();

    private final Runnable look;

    private final Referee<R> referee;
    private final ActorNetwork network;
    private final Injector injector;
    private final Consumer<Outcome<R>> report;
    private final Controls controls;
    private @Nullable Wakeup nextDue;

    private boolean reported;

    private Supervision(
            ActorContext<Command> context, Plan<R> plan, Observer observer, boolean open, Consumer<Outcome<R>> report) {
        super(context);
        ActorRef<Command> self = context.getSelf();
        this.look = () -> self.tell(LOOK);
        this.report = report;

        this.referee = new Referee<>(plan.setup(), observer);
        this.network = new ActorNetwork(referee, look);
        this.injector = new Injector(plan, referee, network);
        this.controls = new Controls(injector, referee, network, new InThisJvm(), open);
        network.spawn(context, new SharedInjector(injector, network.lock(), look));
        look.run();
    }

    static <R extends Result> Behavior<Command> create(
            Plan<R> plan, Observer observer, boolean open, Consumer<Outcome<R>> report) {
        return Behaviors.setup(context -> new Supervision<>(context, plan, observer, open, report));
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onAnyMessage(command -> {
                    synchronized (network.lock()) {
                        controls.obey(command);
                        return look();
                    }
                })
                .onSignal(PostStop.class, stopped -> {
                    stopWaiting();
                    network.halt("the run was stopped");
                    return this;
                })
                .build();
    }

    /**
     * Does what is due, and ends the run if nothing more can happen. An open run that is cut short reports at once, and
     * stays only to answer its commands.
     */
    private Behavior<Command> look() {
        stopWaiting();
        if (!referee.isHalted()) {
            injector.advance();
        }
        // The last fault may itself have halted the run, whose goal was waiting only for that.
        if (referee.isHalted()) {
            network.halt("");
        } else if (injector.nextDueNanos() != Long.MAX_VALUE) {
            nextDue = new Wakeup(injector.nextDueNanos() - network.nanos(), look);
            return this;
        }
        if (!network.isAtRest() || !controls.mayEndAtRest()) {
            return this;
        }
        Ending ending = injector.ending();
        if (controls.keepsOpenFor(ending)) {
            return this;
        }
        if (!reported) {
            reported = true;
            Outcome<R> outcome = network.outcome(referee, ending);
            getContext().getLog().debug("{}", outcome);
            report.accept(outcome);
        }
        return controls.isOpen() ? this : Behaviors.stopped();
    }

    private void stopWaiting() {
        if (nextDue != null) {
            nextDue.cancel();
        }
    }

    private final class InThisJvm implements Controls.Reach {
        @Override
        public void countHeld(LongConsumer then) {
            then.accept(injector.ending().held());
        }

        @Override
        public void measure(Channel channel, BiConsumer<Long, Integer> then) {
            then.accept(injector.links().keptBack(channel::equals).count(), network.depth(channel));
        }
    }
}
