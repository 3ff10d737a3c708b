package dev.hustings.order;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Self;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One member during one step: a working copy of its {@link State}, on which the stages act. The stages are {@link
 * Sending}, {@link Guessing}, {@link Ordering}, {@link Repair} and {@link Failover}.
 */
final class Member {
    /**
     * @param suspected positions
     */
    record State(
            Failover.Term term,
            Bulletin bulletin,
            IntSet suspected,
            Log log,
            Repair.Gaps gaps,
            Repair.Donations donations,
            Sending.Queue queue,
            Guessing.Guesses guesses,
            Arrivals arrivals,
            Compensation compensation,
            Roll reports) {}

    final Limits limits;
    final Effects<Message, Notice> effects;
    final Seats seats;
    final int incarnation;
    Failover.Term term;
    Bulletin bulletin;
    IntSet suspected;
    Log log;
    Repair.Gaps gaps;
    Repair.Donations donations;
    Sending.Queue queue;
    Guessing.Guesses guesses;
    Arrivals arrivals;
    Compensation compensation;
    Roll reports;

    Member(State state, Limits limits, Effects<Message, Notice> effects) {
        Self self = effects.self();
        this.limits = limits;
        this.effects = effects;
        this.seats = Seats.of(self);
        this.incarnation = self.incarnation();
        this.term = state.term;
        this.bulletin = state.bulletin;
        this.suspected = state.suspected;
        this.log = state.log;
        this.gaps = state.gaps;
        this.donations = state.donations;
        this.queue = state.queue;
        this.guesses = state.guesses;
        this.arrivals = state.arrivals;
        this.compensation = state.compensation;
        this.reports = state.reports;
    }

    State state() {
        return new State(
                term, bulletin, suspected, log, gaps, donations, queue, guesses, arrivals, compensation, reports);
    }

    Epoch epoch() {
        return term.epoch();
    }

    boolean isSequencer() {
        return epoch().sequencer() == seats.me();
    }

    boolean doubts() {
        return suspected.contains(epoch().sequencer());
    }

    Report report() {
        return new Report(incarnation, log.held(), term.stopped(), term.recall(), doubts() ? Report.DOUBT_TICKS : 0);
    }

    /** The latest report of each member, this one included. */
    Stream<Report> everyone() {
        return IntStream.range(0, seats.size())
                .mapToObj(member -> member == seats.me() ? report() : reports.get(member));
    }

    void hear(int member, Report report) {
        reports = reports.hearing(member, report, bulletin.committed());
    }

    /** Whether these others and this member make a majority. */
    boolean isMajorityWith(IntSet others) {
        return others.size() + 1 >= seats.majority();
    }

    long hint() {
        return isSequencer() ? 0 : compensation.hint(epoch().sequencer());
    }

    /** Without compensation the clock is never read, so that the checker can give a verdict. */
    long now() {
        return limits.compensates() ? effects.now().toNanos() : 0;
    }

    void tell(Notice notice) {
        effects.output(notice);
    }

    void send(int member, Message message) {
        if (member != seats.me()) {
            effects.send(seats.port(member), message);
        }
    }

    /** Sends to all but the absent, whose mailboxes would fill without end if they are frozen. */
    void sendToPresent(Message message) {
        for (int member = 0; member < seats.size(); member++) {
            if (!bulletin.absent().contains(member)) {
                send(member, message);
            }
        }
    }

    void sendStatus(int member) {
        send(member, new Message.Status(epoch(), report(), reports.get(member).incarnation(), hint(), bulletin));
    }

    /** While all is well, followers report only to the sequencer. */
    boolean reportsToAll() {
        return isSequencer() || doubts() || term.stopped();
    }

    void publishStatus(boolean toAll) {
        if (toAll) {
            IntStream.range(0, seats.size()).forEach(this::sendStatus);
        } else {
            sendStatus(epoch().sequencer());
        }
    }
}
