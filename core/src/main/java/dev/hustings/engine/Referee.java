package dev.hustings.engine;

import dev.hustings.algorithm.FaultKind;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.outcome.Summary;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Result;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import java.time.Duration;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Internal: counts and judges one run, tells its engine when to halt, and gives the outcome. Thread-safe. */
public final class Referee<R extends Result> implements Witness {
    private static final int MOST_SENDS_BETWEEN_AUDITS = 4096;

    private final Setup<R> setup;
    private final Observer observer;
    private final Judge<Object, R> judge;
    private final boolean endless;
    private final Ledger ledger;
    private final BitSet crashed = new BitSet();
    private final Diagnoser diagnoser;
    private long messageHorizon;
    private boolean faultsPending;
    private int upsetsDue;
    private @Nullable Violation violation;
    private volatile @Nullable Ending halt;

    public Referee(Setup<R> setup, Observer observer) {
        this.setup = setup;
        this.observer = observer;
        this.judge = setup.newJudge();
        this.endless = setup.problem().isEndless();
        this.ledger = new Ledger(setup.lineup().size());
        this.diagnoser = new Diagnoser(setup);
        this.messageHorizon = setup.messageHorizon();
        observer.started(setup, ledger::messages);
    }

    @Override
    public Setup<R> setup() {
        return setup;
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public boolean wantsTrace() {
        return observer.wantsTrace();
    }

    @Override
    public boolean wantsStates() {
        return observer.wantsStates();
    }

    @Override
    public boolean isHalted() {
        return halt != null;
    }

    @Override
    public synchronized void cutShort(String why) {
        haltWith(Ending.Reason.CUT_SHORT, why);
    }

    @Override
    public synchronized boolean allowsTimerAt(long nanos) {
        Duration horizon = setup.network().horizon().time();
        if (nanos > horizon.toNanos()) {
            cutShort(
                    "timers were still armed at the horizon of " + Summary.time(horizon) + adviceToRaise("--max-time"));
        } else if (violation != null) {
            cutShort("");
        }
        return halt == null;
    }

    /** Takes note of a fault, or of the end of one. Crashes and restarts are known from the steps instead. */
    public synchronized void injected(Entry.Injected fault) {
        fault.kind().ifPresent(diagnoser::struck);
        if (observer.wantsTrace()) {
            record(fault);
        }
    }

    /** While faults are still to come, meeting its goal does not end the run of an endless protocol. */
    public synchronized void setFaultsPending(boolean pending) {
        faultsPending = pending;
        haltIfGoalMet();
    }

    /** Tells the judge which channels stay cut. */
    public synchronized void setLastingCuts(Predicate<Channel> isCut) {
        judge.setLastingCuts(isCut);
    }

    /** A crash or a restart is on its way to a processor. The goal is not judged until it has been taken. */
    public synchronized void crashOrRestartPosted() {
        upsetsDue++;
    }

    /** Whether the run of an endless protocol has halted because its goal was met. */
    public boolean hasMetGoal() {
        Ending halted = halt;
        return halted != null && halted.reason() == Ending.Reason.GOAL_MET;
    }

    /** Whether the run has halted for any reason but its goal. */
    public boolean isCutShort() {
        return isHalted() && !hasMetGoal();
    }

    /** Refuses an input or a fault, if no processor would meet it any more. */
    public synchronized void requireRunning() {
        if (halt != null) {
            String why = hasMetGoal() ? "it met its goal" : violation != null ? violation.toString() : halt.note();
            throw new BadInputException("the run has halted, and takes no more inputs or faults: " + why);
        }
    }

    public synchronized boolean isViolated() {
        return violation != null;
    }

    /** The account so far, given how many messages links keep back. It is exact when the network is at rest. */
    public Traffic traffic(long held) {
        return ledger.traffic(held);
    }

    /**
     * Judges the run, which must have come to rest or halted.
     *
     * @param states each processor's last state
     */
    public synchronized Outcome<R> outcome(Ending found, IntFunction<Object> states, Duration elapsed) {
        Ending halted = halt;
        Ending ending = halted == null ? found : found.because(halted.reason(), halted.note());
        boolean finished = ending.reason() == Ending.Reason.AT_REST || ending.reason() == Ending.Reason.GOAL_MET;
        audit();
        judge.review(crashed::get).ifPresent(this::violate);
        // An endless run halts at the moment its goal is met, though steps under way may then set it a new one.
        boolean goalMet = ending.reason() == Ending.Reason.GOAL_MET || judge.isGoalMet(crashed::get);
        if (ending.reason() == Ending.Reason.LIVELOCK) {
            violate(new Violation(Violation.PROGRESS, ending.note()));
        } else if (finished && goalMet) {
            judge.conclude(crashed::get).ifPresent(this::violate);
        }
        Status status = violation != null
                ? Status.VIOLATED
                : !finished ? Status.INCOMPLETE : goalMet ? Status.COMPLETED : Status.STALLED;

        List<String> stall = goalMet ? List.of() : diagnoser.whoWaits(waiting(), states);
        Lineup lineup = setup.lineup();
        var outcome = new Outcome<>(
                setup.network(),
                status,
                judge.result(),
                traffic(ending.held()),
                lineup.deadLinks().stream().map(lineup.topology()::linkName).toList(),
                setup.bound(),
                diagnoser.diagnosis(status, ending, Optional.ofNullable(violation), stall),
                elapsed,
                false);
        observer.ended(ending, outcome);
        return outcome;
    }

    /** The positions that have yet to reach the goal. */
    public synchronized BitSet waiting() {
        return judge.waiting(crashed::get).collect(BitSet::new, BitSet::set, BitSet::or);
    }

    @Override
    public synchronized void output(int position, Object output) {
        judge.observe(position, output).ifPresent(this::violate);
        observer.output(position, output);
        haltIfGoalMet();
    }

    @Override
    public synchronized void crashed(int position) {
        crashed.set(position);
        upsetsDue = Math.max(0, upsetsDue - 1);
        diagnoser.areDown(crashed);
        haltIfGoalMet();
    }

    @Override
    public synchronized void restarted(int position) {
        crashed.clear(position);
        upsetsDue = Math.max(0, upsetsDue - 1);
        diagnoser.struck(FaultKind.RESTART);
    }

    @Override
    public synchronized void lostOn(Channel channel, Object message) {
        diagnoser.lostOn(channel, message);
    }

    @Override
    public synchronized void record(Entry entry) {
        observer.record(entry);
    }

    @Override
    public synchronized void threw(int position, Supplier<String> handling, Throwable thrown) {
        diagnoser.threw(thrown);
        // The JVM wraps the error if it strikes while a class or a lambda is being set up.
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            cutShort("the heap ran out; choose a smaller size, or raise -Xmx");
            return;
        }
        violate(new Violation(
                Violation.NO_EXCEPTION,
                setup.lineup().describe(position) + " threw " + thrown + " on " + handling.get()));
        cutShort("");
    }

    @Override
    public synchronized void refused(BadInputException refusal) {
        if (halt == null) {
            diagnoser.threw(refusal);
        }
        Witness.super.refused(refusal);
    }

    @Override
    public synchronized long audit() {
        long messages = ledger.messages();
        long sends = ledger.sends();
        long bound = setup.bound().orElse(Long.MAX_VALUE);
        if (messages > bound && diagnoser.brokenAssumptions().isEmpty()) {
            violate(new Violation(
                    Violation.MESSAGE_BOUND, "more than " + Text.counted(bound, "message") + " were sent"));
            cutShort("");
        } else if (sends > messageHorizon) {
            cutShort("the run reached its horizon of " + Text.counted(messageHorizon, "message")
                    + adviceToRaise("--max-messages"));
        }
        long room = Math.min(messages > bound ? Long.MAX_VALUE : bound - messages, messageHorizon - sends);
        return Math.min(room, MOST_SENDS_BETWEEN_AUDITS - 1) + 1;
    }

    /** More room would not mend a run that has broken a property. */
    private String adviceToRaise(String option) {
        return violation == null ? "; if it needs more, raise " + option + " (in Java, Network.withHorizon)" : "";
    }

    private void violate(Violation broken) {
        if (violation == null) {
            violation = broken;
            observer.violated(broken);
            // The run goes on, so that the outcome names every leader; but a broken protocol may never stop.
            messageHorizon = Math.min(
                    messageHorizon, 2 * ledger.sends() + 100L * setup.lineup().size());
        }
    }

    private void haltIfGoalMet() {
        if (endless && !faultsPending && upsetsDue == 0 && judge.isGoalMet(crashed::get)) {
            haltWith(Ending.Reason.GOAL_MET, "");
        }
    }

    private void haltWith(Ending.Reason reason, String why) {
        if (halt == null) {
            halt = Ending.AT_REST.because(reason, why);
        }
    }
}
