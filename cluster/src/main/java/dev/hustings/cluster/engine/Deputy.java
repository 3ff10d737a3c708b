package dev.hustings.cluster.engine;

import dev.hustings.cluster.engine.Report.Described;
import dev.hustings.engine.Ledger;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Witness;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** Stands in for the referee on one node: it counts, and passes all else on. Thread-safe. */
final class Deputy implements Witness {
    private static final int MOST_SENDS_BETWEEN_REPORTS = 4096;
    private static final int MOST_LOSSES_KEPT = 3;

    private final Setup<?> setup;
    private final Ledger ledger;
    private final boolean tracing;
    private final Dispatch dispatch;
    private final long sendsBetweenReports;
    private final Map<Channel, Object> lastLost = new LinkedHashMap<>();
    private final AtomicLong unreportedTimer = new AtomicLong(-1);
    private volatile boolean halted;

    Deputy(Setup<?> setup, boolean tracing, Dispatch dispatch) {
        this.setup = setup;
        this.ledger = new Ledger(setup.lineup().size());
        this.tracing = tracing;
        this.dispatch = dispatch;
        this.sendsBetweenReports = Math.min(MOST_SENDS_BETWEEN_REPORTS, 1 + setup.messageHorizon() / 64);
    }

    @Override
    public Setup<?> setup() {
        return setup;
    }

    @Override
    public Ledger ledger() {
        return ledger;
    }

    @Override
    public boolean wantsTrace() {
        return tracing;
    }

    @Override
    public boolean isHalted() {
        return halted;
    }

    @Override
    public void cutShort(String why) {
        halted = true;
    }

    @Override
    public boolean allowsTimerAt(long nanos) {
        if (nanos > setup.network().horizon().time().toNanos()) {
            dispatch.report(new Report.TimerDue(nanos));
            halted = true;
        } else {
            unreportedTimer.set(nanos);
        }
        return !halted;
    }

    /** The referee ends a violated run at a timer, so it hears of one now and then. */
    void reportTimers() {
        long nanos = unreportedTimer.getAndSet(-1);
        if (nanos >= 0) {
            dispatch.report(new Report.TimerDue(nanos));
        }
    }

    @Override
    public void output(int position, Object output) {
        dispatch.report(new Report.Output(position, output));
    }

    @Override
    public void crashed(int position) {
        dispatch.report(new Report.Crashed(position));
    }

    @Override
    public void restarted(int position) {
        dispatch.report(new Report.Restarted(position));
    }

    @Override
    public synchronized void lostOn(Channel channel, Object message) {
        if (lastLost.size() < MOST_LOSSES_KEPT || lastLost.containsKey(channel)) {
            lastLost.put(channel, message);
        }
    }

    synchronized Map<Channel, Described> losses() {
        Map<Channel, Described> losses = new LinkedHashMap<>();
        lastLost.forEach((channel, message) -> losses.put(channel, Described.of(message)));
        return losses;
    }

    @Override
    public void record(Entry entry) {
        dispatch.reportStep(entry);
        dispatch.releasePosts();
    }

    @Override
    public void threw(int position, Supplier<String> handling, Throwable thrown) {
        halted = true;
        dispatch.report(new Report.Threw(position, handling.get(), RemoteFailure.Summary.of(thrown)));
        if (tracing) {
            dispatch.releasePosts();
        }
    }

    @Override
    public synchronized long audit() {
        dispatch.report(new Report.Progress(ledger.totals()));
        return sendsBetweenReports;
    }
}
