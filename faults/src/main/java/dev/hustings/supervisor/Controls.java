package dev.hustings.supervisor;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Wiring;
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
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import org.apache.pekko.Done;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.pattern.StatusReply;

/** Internal: obeys a {@link FaultSupervisor}'s commands, in one JVM or across nodes, and knows which keep a run open. */
public final class Controls {
    /** How the processors are reached. Across nodes, each answer comes later. */
    public interface Reach {
        /** Refuses a fault that cannot be applied there. */
        default void requireInjectable(Fault fault) {}

        /** Runs {@code then} once the changes so far have been made everywhere. */
        default void whenObeyed(Runnable then) {
            then.run();
        }

        /** Finds how many messages the links hold. */
        void countHeld(LongConsumer then);

        /** Finds how many of the channel's messages its link keeps back, and how many wait in a mailbox. */
        void measure(Channel channel, BiConsumer<Long, Integer> then);
    }

    private final Injector injector;
    private final Referee<?> referee;
    private final Wiring network;
    private final Reach reach;
    private final Topology topology;
    private final List<ActorRef<Done>> awaitingRest = new ArrayList<>();
    private boolean open;
    private boolean blockedByCommand;

    public Controls(Injector injector, Referee<?> referee, Wiring network, Reach reach, boolean open) {
        this.injector = injector;
        this.referee = referee;
        this.network = network;
        this.reach = reach;
        this.topology = referee.setup().lineup().topology();
        this.open = open;
    }

    boolean isOpen() {
        return open;
    }

    public void obey(Command command) {
        if (command instanceof Inject inject) {
            change(inject.replyTo(), () -> inject(inject.fault()));
        } else if (command instanceof Give give) {
            change(give.replyTo(), () -> give(give.position(), give.input()));
        } else if (command instanceof Inspect inspect) {
            orRefuse(inspect.replyTo(), () -> inspect(topology.channel(inspect.from(), inspect.to()), inspect));
        } else if (command instanceof Account account) {
            reach.countHeld(held -> account.replyTo().tell(referee.traffic(held)));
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
    public boolean mayEndAtRest() {
        awaitingRest.forEach(waiter -> waiter.tell(Done.done()));
        awaitingRest.clear();
        return !open || referee.isCutShort();
    }

    /** A hold or a pause that was injected keeps the run open while it blocks. */
    public boolean keepsOpenFor(Ending ending) {
        return blockedByCommand && !ending.leftovers().isEmpty() && !referee.isHalted();
    }

    private void give(int position, Input input) {
        referee.requireRunning();
        network.post(topology.requirePosition(position), new Event.Given(input));
    }

    private void inject(Fault fault) {
        referee.requireRunning();
        reach.requireInjectable(fault);
        injector.inject(fault);
        blockedByCommand |= fault.verb() == Verb.HOLD || fault.verb() == Verb.PAUSE;
    }

    private void inspect(Channel channel, Inspect inspect) {
        LinkState state = injector.links().stateOf(channel);
        reach.measure(
                channel,
                (keptBack, depth) -> inspect.replyTo()
                        .tell(StatusReply.success(new LinkStatus(state.isSevered(), state.held(), keptBack, depth))));
    }

    private void change(ActorRef<StatusReply<Done>> replyTo, Runnable change) {
        orRefuse(replyTo, () -> {
            change.run();
            reach.whenObeyed(() -> replyTo.tell(StatusReply.ack()));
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
