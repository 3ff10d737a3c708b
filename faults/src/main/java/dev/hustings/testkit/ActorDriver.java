package dev.hustings.testkit;

import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import dev.hustings.supervisor.FaultSupervisor;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.apache.pekko.Done;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.pattern.StatusReply;

/** Steers a run on real actors through its fault supervisor. */
final class ActorDriver<R extends Result> implements Driver<R> {
    private final ActorTestKit pekko;
    private final Duration patience;
    private final CompletableFuture<Outcome<R>> outcome = new CompletableFuture<>();
    private final ActorRef<FaultSupervisor.Command> supervisor;

    ActorDriver(ActorTestKit pekko, Scenario<R> scenario, Observer observer, Duration patience) {
        this.pekko = pekko;
        this.patience = patience;
        this.supervisor = pekko.spawn(FaultSupervisor.open(scenario, observer, outcome::complete));
    }

    @Override
    public void inject(Fault fault) {
        order(replyTo -> new FaultSupervisor.Inject(fault, replyTo));
    }

    @Override
    public void give(int position, Input input) {
        order(replyTo -> new FaultSupervisor.Give(position, input, replyTo));
    }

    @Override
    public void settle() {
        Patience.await(rest(), patience);
    }

    @Override
    public void await(CompletableFuture<?> event) {
        Patience.await(CompletableFuture.anyOf(event, rest().toCompletableFuture()), patience);
    }

    @Override
    public Traffic traffic() {
        return Patience.await(
                AskPattern.ask(supervisor, FaultSupervisor.Account::new, patience, pekko.scheduler()), patience);
    }

    @Override
    public Outcome<R> finish() {
        supervisor.tell(new FaultSupervisor.Finish());
        return Patience.await(outcome, patience);
    }

    @Override
    public void abandon() {
        supervisor.tell(new FaultSupervisor.Stop());
    }

    private void order(Function<ActorRef<StatusReply<Done>>, FaultSupervisor.Command> command) {
        Patience.await(AskPattern.askWithStatus(supervisor, command::apply, patience, pekko.scheduler()), patience);
    }

    private CompletionStage<Done> rest() {
        return AskPattern.ask(supervisor, FaultSupervisor.AwaitRest::new, patience, pekko.scheduler());
    }
}
