package dev.hustings.cluster.engine;

import dev.hustings.cluster.engine.Report.Standing;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Referee;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Injector;
import dev.hustings.injection.LinkState;
import dev.hustings.input.BadInputException;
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
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.pattern.StatusReply;

/** Obeys a fault supervisor's commands across nodes. A change is acknowledged once every node has made it. */
final class Controls {
    private final Injector injector;
    private final Referee<?> referee;
    private final Fleet fleet;
    private final Topology topology;
    private final List<ActorRef<Done>> awaitingRest = new ArrayList<>();
    private boolean open;
    private boolean blockedByCommand;

    Controls(Injector injector, Referee<?> referee, Fleet fleet, boolean open) {
        this.injector = injector;
        this.referee = referee;
        this.fleet = fleet;
        this.topology = referee.setup().lineup().topology();
        this.open = open;
    }

    static long held(Collection<Standing> answers) {
        return answers.stream().mapToLong(standing -> standing.traffic().held()).sum();
    }

    void obey(Command command) {
        if (command instanceof Inject inject) {
            change(inject.replyTo(), () -> inject(inject.fault()));
        } else if (command instanceof Give give) {
            change(give.replyTo(), () -> give(give.position(), give.input()));
        } else if (command instanceof Inspect inspect) {
            orRefuse(inspect.replyTo(), () -> inspect(topology.channel(inspect.from(), inspect.to()), inspect));
        } else if (command instanceof Account account) {
            fleet.survey(Order.Survey.PLAIN, answers -> account.replyTo().tell(referee.traffic(held(answers))));
        } else if (command instanceof AwaitRest await) {
            awaitingRest.add(await.replyTo());
        } else if (command instanceof Finish || command instanceof Stop) {
            open = false;
            blockedByCommand = false;
            if (command instanceof Stop) {
                referee.cutShort("the run was stopped");
            }
        }
    }

    /** Tells those who wait that the run is at rest, and returns whether that ends it. */
    boolean mayEndAtRest() {
        awaitingRest.forEach(waiter -> waiter.tell(Done.done()));
        awaitingRest.clear();
        return !open || referee.isCutShort();
    }

    /** A hold or a pause that was injected keeps the run open while it blocks. */
    boolean keepsOpenFor(Ending ending) {
        return blockedByCommand && !ending.leftovers().isEmpty() && !referee.isHalted();
    }

    private void give(int position, Input input) {
        referee.requireTakesInput();
        fleet.post(topology.requirePosition(position), new Event.Given(input));
    }

    private void inject(Fault fault) {
        Order.Change.requireTravels(fault);
        injector.inject(fault);
        blockedByCommand |= fault.verb() == Verb.HOLD || fault.verb() == Verb.PAUSE;
    }

    private void inspect(Channel channel, Inspect inspect) {
        LinkState state = injector.links().stateOf(channel);
        fleet.survey(new Order.Survey(List.of(), Optional.of(channel)), answers -> {
            long keptBack = answers.stream().mapToLong(Standing::keptBack).sum();
            int depth = answers.stream().mapToInt(Standing::depth).sum();
            inspect.replyTo()
                    .tell(StatusReply.success(new LinkStatus(state.isSevered(), state.held(), keptBack, depth)));
        });
    }

    private void change(ActorRef<StatusReply<Done>> replyTo, Runnable change) {
        orRefuse(replyTo, () -> {
            change.run();
            fleet.whenObeyed(() -> replyTo.tell(StatusReply.ack()));
        });
    }

    private static <T> void orRefuse(ActorRef<StatusReply<T>> replyTo, Runnable work) {
        try {
            work.run();
        } catch (BadInputException refusal) {
            replyTo.tell(StatusReply.error(refusal));
        }
    }
}
