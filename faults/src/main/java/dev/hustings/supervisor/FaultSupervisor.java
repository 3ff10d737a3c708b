package dev.hustings.supervisor;

import dev.hustings.actors.ActorNetwork;
import dev.hustings.actors.OwnSystem;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.pekko.Done;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.pattern.StatusReply;

/**
 * Runs a scenario on real actors. It owns the state of every link, carries out the fault plan, and takes further faults
 * as commands. When the run ends it reports the outcome and stops, together with its processors.
 *
 * <p>Messages on healthy links do not pass through it. A link stays FIFO through every change, unless it is told to
 * reorder, and nothing that is sent after an acknowledged cut arrives.
 */
public final class FaultSupervisor {
    /** What a supervisor can be told. Commands with a status reply answer bad input with an error. */
    public sealed interface Command permits Inject, Give, Inspect, Account, AwaitRest, Finish, Stop, Supervision.Look {}

    /**
     * Applies a fault now, or ends one. A hold or a pause that is injected keeps the run open while it blocks. A run
     * that has halted refuses it.
     */
    public record Inject(Fault fault, ActorRef<StatusReply<Done>> replyTo) implements Command {}

    /** Hands an input to the processor at this position. A run that has halted refuses it. */
    public record Give(int position, Input input, ActorRef<StatusReply<Done>> replyTo) implements Command {}

    /** Asks after one direction of a link. */
    public record Inspect(int from, int to, ActorRef<StatusReply<LinkStatus>> replyTo) implements Command {}

    /** Asks for the account of all messages so far. It is exact when the network is at rest. */
    public record Account(ActorRef<Traffic> replyTo) implements Command {}

    /** Is answered once nothing is in flight, no timer is armed and no fault waits for its time. */
    public record AwaitRest(ActorRef<Done> replyTo) implements Command {}

    /** Lets a run that is being kept open end as soon as it is at rest. */
    public record Finish() implements Command, DeadLetterSuppression {}

    /** Ends the run early. Its outcome is still reported, as incomplete. */
    public record Stop() implements Command, DeadLetterSuppression {}

    /**
     * One direction of a link.
     *
     * @param keptBack messages that the link holds or delays
     * @param depth messages that wait in the receiver's mailbox for this link; exact when the network is at rest
     */
    public record LinkStatus(boolean isCut, boolean isHeld, long keptBack, int depth) {}

    private FaultSupervisor() {}

    /**
     * A supervisor that sends the outcome to {@code replyTo}.
     *
     * @throws dev.hustings.input.BadInputException at once, if the scenario cannot run as described
     */
    public static <R extends Result> Behavior<Command> create(Scenario<R> scenario, ActorRef<Outcome<R>> replyTo) {
        return create(scenario, replyTo, outcome -> outcome);
    }

    /** A supervisor that sends the outcome to {@code replyTo} as a message of that actor's own protocol. */
    public static <R extends Result, T> Behavior<Command> create(
            Scenario<R> scenario, ActorRef<T> replyTo, Function<Outcome<R>, T> asMessage) {
        return Supervision.create(
                prepare(scenario), Observer.NONE, false, outcome -> replyTo.tell(asMessage.apply(outcome)));
    }

    /**
     * A supervisor whose run stays open for commands, even at rest, until it gets {@link Finish}. If the run halts for
     * any reason but its goal, the outcome is reported without waiting for that.
     */
    public static <R extends Result> Behavior<Command> open(
            Scenario<R> scenario, Observer observer, Consumer<Outcome<R>> report) {
        return Supervision.create(prepare(scenario), observer, true, report);
    }

    /** Runs the scenario in an actor system of its own, and waits for the outcome. */
    public static <R extends Result> Outcome<R> run(Scenario<R> scenario) {
        return run(scenario, Observer.NONE);
    }

    public static <R extends Result> Outcome<R> run(Scenario<R> scenario, Observer observer) {
        Plan<R> plan = prepare(scenario);
        Outcome<R> outcome = OwnSystem.await(report -> Supervision.create(plan, observer, false, report));
        return outcome.unlessRefused();
    }

    private static <R extends Result> Plan<R> prepare(Scenario<R> scenario) {
        ActorNetwork.requireRoom(scenario.network().topology());
        return Plan.of(scenario);
    }
}
