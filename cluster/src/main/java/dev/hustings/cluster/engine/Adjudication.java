package dev.hustings.cluster.engine;

import dev.hustings.cluster.engine.Report.Described;
import dev.hustings.cluster.engine.Report.Standing;
import dev.hustings.engine.Ending;
import dev.hustings.engine.Referee;
import dev.hustings.injection.Injector;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.supervisor.Controls;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Channel;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The fault supervisor of a run across nodes. It feeds their reports to one referee and one injector, as processors in
 * one JVM do directly, obeys commands, and decides when the run is over.
 */
final class Adjudication<R extends Result> {
    private static final int MOST_STATES_SHOWN = 8;

    private final Fleet fleet;
    private final Referee<R> referee;
    private final Injector injector;
    private final Controls controls;
    private final Consumer<Outcome<R>> report;
    private Order.Watch watch = Order.Watch.NOTHING;
    private boolean haltOrdered;
    private boolean broken;
    private @Nullable Object concluding;

    /** Applies the faults that take effect at the start, and starts the processors. */
    Adjudication(Plan<R> plan, Referee<R> referee, Fleet fleet, boolean open, Consumer<Outcome<R>> report) {
        long originNanos = fleet.startClock();
        this.fleet = fleet;
        this.referee = referee;
        this.report = report;
        this.injector = new Injector(plan, referee, fleet, action -> fleet.tellAll(Order.Change.of(action)));
        this.controls = new Controls(injector, referee, fleet, fleet, open);
        updateWatch();
        fleet.tellAll(new Order.Go(originNanos));
    }

    void take(int node, Report news) {
        if (news instanceof Report.Output output) {
            output(output);
        } else if (news instanceof Report.Sent sent) {
            injector.sent(sent.position(), sent.message());
        } else if (news instanceof Report.Crashed crashed) {
            referee.crashed(crashed.position());
        } else if (news instanceof Report.Restarted restarted) {
            referee.restarted(restarted.position());
        } else if (news instanceof Report.Stepped stepped) {
            referee.record(stepped.entry());
        } else if (news instanceof Report.Ask ask) {
            updateWatch();
            fleet.whenObeyed(() -> fleet.tell(node, new Order.Proceed(ask.ticket())));
        } else if (news instanceof Report.Met met) {
            injector.met(met.message());
        } else if (news instanceof Report.Progress progress) {
            referee.ledger().report(node, progress.totals());
            referee.audit();
        } else if (news instanceof Report.TimerDue timer) {
            referee.allowsTimerAt(timer.nanos());
        } else if (news instanceof Report.Threw threw) {
            referee.threw(threw.position(), threw::handling, threw.failure().rebuild());
        } else if (news instanceof Report.Rest rest) {
            fleet.rested(node, rest);
        }
    }

    /** A node's account counts at once, even if reports before it wait for those of a node that is gone. */
    void answered(int node, Standing standing) {
        referee.ledger().report(node, standing.traffic());
        fleet.answered(node, standing);
    }

    void obey(FaultSupervisor.Command command) {
        controls.obey(command);
        boolean onlyAsks = command instanceof FaultSupervisor.Inspect || command instanceof FaultSupervisor.Account;
        if (!onlyAsks && !haltOrdered) {
            // The command may have woken the run, so an ending that is under way no longer holds.
            concluding = null;
        }
    }

    /** The run cannot come to rest any more, and ends with what is known. */
    void breakOff(String why) {
        referee.cutShort(why);
        broken = true;
        concluding = null;
    }

    /** Does what is due, and ends the run if nothing more can happen. Returns how soon to look again. */
    OptionalLong look() {
        if (!referee.isHalted()) {
            injector.advance();
            updateWatch();
        }
        if (referee.isHalted() && !haltOrdered) {
            haltOrdered = true;
            fleet.tellAll(new Order.Halt());
        }
        if (!referee.isHalted() && injector.nextDueNanos() != Long.MAX_VALUE) {
            return OptionalLong.of(injector.nextDueNanos() - fleet.nanos());
        }
        if (broken || (fleet.isAtRest() && controls.mayEndAtRest())) {
            beginToConclude();
        }
        return OptionalLong.empty();
    }

    private void output(Report.Output output) {
        // One JVM takes no step after its goal is met. Nodes hear of that later, and what they do meanwhile is left
        // out.
        if (!referee.hasMetGoal() || referee.wantsTrace()) {
            referee.output(output.position(), output.output());
            injector.output(output.position(), output.output());
        }
    }

    private void updateWatch() {
        var wanted = new Order.Watch(injector.watchesMessages(), injector.watchesOutputs());
        if (!wanted.equals(watch) && !haltOrdered) {
            watch = wanted;
            fleet.tellAll(wanted);
        }
    }

    private void beginToConclude() {
        if (concluding != null) {
            return;
        }
        Object attempt = new Object();
        concluding = attempt;
        Duration elapsed = Duration.ofNanos(fleet.nanos());
        List<Integer> waiting =
                referee.waiting().stream().limit(MOST_STATES_SHOWN).boxed().toList();
        fleet.survey(new Order.Survey(waiting, Optional.empty()), answers -> {
            if (attempt.equals(concluding)) {
                conclude(answers, elapsed);
            }
        });
    }

    private void conclude(Collection<Standing> answers, Duration elapsed) {
        List<Channel> blocked = answers.stream()
                .flatMap(standing -> standing.blocked().stream())
                .sorted()
                .toList();
        Ending ending = injector.ending(Fleet.held(answers), blocked);
        if (controls.keepsOpenFor(ending)) {
            return;
        }
        Map<Integer, Described> states = new HashMap<>();
        for (Standing standing : answers) {
            states.putAll(standing.states());
            standing.lost().forEach(referee::lostOn);
        }
        report.accept(
                referee.outcome(ending, position -> states.getOrDefault(position, new Described("unknown")), elapsed));
    }
}
