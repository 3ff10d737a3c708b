package dev.hustings.cluster.engine;

import static java.util.Objects.requireNonNull;

import dev.hustings.cluster.links.Addresses;
import dev.hustings.cluster.links.Crew;
import dev.hustings.cluster.links.LinkMetrics;
import dev.hustings.cluster.links.LinkSettings;
import dev.hustings.cluster.links.Roster;
import dev.hustings.cluster.links.Station;
import dev.hustings.cluster.wire.Vocabulary;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.injection.Plan;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Durations;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.supervisor.FaultSupervisor.Command;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.jspecify.annotations.Nullable;

/** Sees one run through: invites its nodes, waits until all are ready, watches that none dies, and dismisses them. */
final class Conductor<R extends Result> implements Crew {
    /** The conductor's place in a run's roster. It runs no processors. */
    static final int PLACE = 0;

    static final String PROTOCOL = "cluster engine 1";

    /** News from outside the links that a node is gone. */
    record Gone(Address node, String how) {}

    final Station station;
    final CompletableFuture<Outcome<R>> outcome = new CompletableFuture<>();

    private final Plan<R> plan;
    private final Referee<R> referee;
    private final boolean open;
    private final List<Address> members;
    private final Duration patience;
    private final Fleet fleet;
    private final CausalMerge reports;
    private final List<Command> early = new ArrayList<>();
    private int unready;
    private @Nullable Adjudication<R> run;

    Conductor(ActorSystem<?> system, List<Address> nodes, Plan<R> plan, Observer observer, boolean open) {
        this.plan = plan;
        this.open = open;
        this.members =
                Stream.concat(Stream.of(system.address()), nodes.stream()).toList();
        var roster = new Roster("run " + UUID.randomUUID(), PROTOCOL, members);
        this.station = station(system, roster, new Vocabulary().admitProtocolOf(plan.setup()));
        this.patience = patience(system);
        this.referee = new Referee<>(plan.setup(), observer);
        this.fleet = new Fleet(station, new Placement(plan.setup().lineup().topology(), nodes.size()), nodes.size());
        this.reports = new CausalMerge(
                nodes.size(), (node, report) -> requireNonNull(run).take(node, report));
        this.unready = nodes.size();
    }

    /** A run's links never give a message up: the run is given up instead. */
    static Station station(ActorSystem<?> system, Roster roster, Vocabulary vocabulary) {
        LinkSettings settings = LinkSettings.of(system.settings().config());
        return new Station(system, roster, vocabulary, settings.neverGivingUp());
    }

    static Duration patience(ActorSystem<?> system) {
        return system.settings().config().getDuration("hustings.cluster.engine.patience");
    }

    @Override
    public void started() {
        fleet.tellAll(Order.Prepare.of(plan.setup(), referee.wantsTrace()));
    }

    @Override
    public void received(int node, Object message) {
        if (outcome.isDone()) {
            return;
        }
        if (message instanceof Report.Refused refused) {
            refuse(name(node) + " refuses the run: " + refused.why());
        } else if (message instanceof Report.Unreachable unreachable) {
            lose(unreachable.node(), "cannot be reached from " + name(node));
        } else if (message instanceof Report.Ready) {
            ready();
        } else if (message instanceof Report.Standing standing && run != null) {
            reports.drain();
            run.answered(node, standing);
        } else {
            reports.add(node, (Report) message);
        }
    }

    @Override
    public void handle(Object task) {
        if (task instanceof Gone gone) {
            lose(members.indexOf(gone.node()), gone.how());
        } else if (run == null) {
            early.add((Command) task);
        } else if (!outcome.isDone()) {
            run.obey((Command) task);
        }
    }

    @Override
    public void beforeSending() {
        if (run != null && !outcome.isDone()) {
            reports.drain();
            run.look().ifPresent(station::wakeIn);
        }
    }

    @Override
    public void tick() {
        for (LinkMetrics link : station.metrics()) {
            if (link.silence().compareTo(patience) > 0) {
                String time = Durations.format(patience);
                lose(
                        members.indexOf(link.node()),
                        link.hasMet()
                                ? "was silent for " + time
                                : "did not answer within " + time + "; start it with 'hustings worker', and give"
                                        + " its address exactly as it listens, and the same TLS settings");
            }
        }
    }

    @Override
    public void restarted(int node) {
        lose(node, "lost the run");
    }

    @Override
    public void unreadable(int node, String why) {
        refuse("cannot read a report of " + name(node) + ": " + why);
    }

    @Override
    public void stopped(Optional<Throwable> cause) {
        outcome.completeExceptionally(
                cause.orElseGet(() -> new IllegalStateException("the actor system stopped before the run ended")));
    }

    private void ready() {
        if (--unready == 0) {
            run = new Adjudication<>(plan, referee, fleet, open, ended -> end(() -> outcome.complete(ended)));
            early.forEach(run::obey);
        }
    }

    private void lose(int node, String how) {
        if (!fleet.isLive(node) || outcome.isDone()) {
            return;
        }
        if (run == null) {
            refuse(name(node) + " " + how);
            return;
        }
        run.breakOff(name(node) + ", with " + Text.counted(fleet.processorsOn(node), "processor") + ", " + how
                + "; its latest messages are missing from the counts");
        fleet.lose(node);
    }

    private void refuse(String why) {
        end(() -> outcome.completeExceptionally(new BadInputException(why)));
    }

    private void end(Runnable announce) {
        // A node that was given up may still be listening.
        IntStream.range(1, members.size()).forEach(node -> fleet.tell(node, new Order.Dismiss()));
        station.close();
        announce.run();
    }

    private String name(int node) {
        return "node " + Addresses.text(members.get(node));
    }
}
