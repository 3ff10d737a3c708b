package dev.hustings.supervisor;

import dev.hustings.actors.ActorNetwork;
import dev.hustings.actors.Wakeup;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Injector;
import dev.hustings.injection.LinkState;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import dev.hustings.supervisor.FaultSupervisor.Account;
import dev.hustings.supervisor.FaultSupervisor.AwaitRest;
import dev.hustings.supervisor.FaultSupervisor.Command;
import dev.hustings.supervisor.FaultSupervisor.Finish;
import dev.hustings.supervisor.FaultSupervisor.Give;
import dev.hustings.supervisor.FaultSupervisor.Inject;
import dev.hustings.supervisor.FaultSupervisor.Inspect;
import dev.hustings.supervisor.FaultSupervisor.LinkStatus;
import dev.hustings.supervisor.FaultSupervisor.Stop;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.pekko.Done;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.pattern.StatusReply;
import org.jspecify.annotations.Nullable;

/** The behaviour behind {@link FaultSupervisor}. */
final class Supervision<R extends Result> extends AbstractBehavior<Command> {
    /** The network has come to rest, or something has come due. */
    record Look() implements Command, DeadLetterSuppression {}

    private static final Look LOOK = new Look();

    private final Runnable look;
    private final Topology topology;
    private final Referee<R> referee;
    private final ActorNetwork network;
    private final Injector injector;
    private final Consumer<Outcome<R>> report;
    private final List<ActorRef<Done>> awaitingRest = new ArrayList<>();
    private @Nullable Wakeup nextDue;
    private boolean open;
    private boolean blockedByCommand;
    private boolean reported;

    private Supervision(ActorContext<Command> context, Plan<R> plan, Observer observer, Consumer<Outcome<R>> report) {
        super(context);
        ActorRef<Command> self = context.getSelf();
        this.look = () -> self.tell(LOOK);
        this.report = report;
        this.topology = plan.setup().lineup().topology();
        this.referee = new Referee<>(plan.setup(), observer);
        this.network = new ActorNetwork(referee, look);
        this.injector = new Injector(plan, referee, network);
        network.spawn(context, new SharedInjector(injector, network.lock(), look));
        look.run();
    }

    static <R extends Result> Behavior<Command> create(
            Plan<R> plan, Observer observer, boolean open, Consumer<Outcome<R>> report) {
        return Behaviors.setup(context -> {
            var supervision = new Supervision<>(context, plan, observer, report);
            supervision.open = open;
            return supervision;
        });
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onAnyMessage(command -> {
                    synchronized (network.lock()) {
                        obey(command);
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

    private void obey(Command command) {
        if (command instanceof Inject inject) {
            answer(inject.replyTo(), () -> inject(inject.fault()));
        } else if (command instanceof Give give) {
            answer(give.replyTo(), () -> give(give.position(), give.input()));
        } else if (command instanceof Inspect inspect) {
            answer(inspect.replyTo(), () -> statusOf(topology.channel(inspect.from(), inspect.to())));
        } else if (command instanceof Account account) {
            account.replyTo().tell(referee.traffic(injector.ending().held()));
        } else if (command instanceof AwaitRest await) {
            awaitingRest.add(await.replyTo());
        } else if (command instanceof Finish) {
            open = false;
            blockedByCommand = false;
        } else if (command instanceof Stop) {
            open = false;
            network.halt("the run was stopped");
        }
    }

    /**
     * Does what is due, and ends the run if nothing more can happen. An open run that is cut short reports at once, and
     * stays only to answer its commands.
     */
    private Behavior<Command> look() {
        stopWaiting();
        if (!referee.isHalted()) {
            injector.advance();
            if (injector.nextDueNanos() != Long.MAX_VALUE) {
                nextDue = new Wakeup(injector.nextDueNanos() - network.nanos(), look);
                return this;
            }
        } else {
            network.halt("");
        }
        if (!network.isAtRest()) {
            return this;
        }
        awaitingRest.forEach(waiter -> waiter.tell(Done.done()));
        awaitingRest.clear();
        if (open && !referee.isCutShort()) {
            return this;
        }
        Ending ending = injector.ending();
        if (blockedByCommand && !ending.leftovers().isEmpty() && !referee.isHalted()) {
            return this;
        }
        if (!reported) {
            reported = true;
            Outcome<R> outcome = network.outcome(referee, ending);
            getContext().getLog().debug("{}", outcome);
            report.accept(outcome);
        }
        return open ? this : Behaviors.stopped();
    }

    private void stopWaiting() {
        if (nextDue != null) {
            nextDue.cancel();
        }
    }

    private Done inject(Fault fault) {
        injector.inject(fault);
        blockedByCommand |= fault.verb() == Verb.HOLD || fault.verb() == Verb.PAUSE;
        return Done.done();
    }

    private Done give(int position, Input input) {
        referee.requireTakesInput();
        network.post(topology.requirePosition(position), new Event.Given(input));
        return Done.done();
    }

    private LinkStatus statusOf(Channel channel) {
        LinkState state = injector.links().stateOf(channel);
        long keptBack = injector.links().keptBack(channel::equals).count();
        return new LinkStatus(state.isSevered(), state.held(), keptBack, network.depth(channel));
    }

    private static <T> void answer(ActorRef<StatusReply<T>> replyTo, Supplier<T> work) {
        try {
            replyTo.tell(StatusReply.success(work.get()));
        } catch (BadInputException refusal) {
            replyTo.tell(StatusReply.error(refusal));
        }
    }
}
