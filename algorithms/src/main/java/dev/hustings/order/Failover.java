package dev.hustings.order;

import dev.hustings.consensus.Ballot;
import dev.hustings.consensus.Instance;
import dev.hustings.consensus.Mutation;
import dev.hustings.order.Report.Recall;
import dev.hustings.protocol.Self;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The change of sequencer. Members stop acknowledging, bring their logs level, and agree on the next epoch: who
 * sequences, and where the old order ends. They agree on a length and not on a log, so the ballots stay small.
 *
 * <p>A length is proposed only if a majority has stopped at no more than it, so that it covers all that anyone has
 * delivered; and only if a majority holds that much, so that it can be fetched whoever crashes.
 *
 * <p>The log is not saved. A restarted member has forgotten what it acknowledged, so its length does not count towards
 * the first majority until it has caught up with what the sequencer held after the restart, or with a later epoch.
 * If all have forgotten, the group starts afresh from the longest log that is left.
 */
final class Failover {
    private static final long UNKNOWN_DEBT = Long.MAX_VALUE;
    private static final long BAD_DEBT = Long.MAX_VALUE - 1;
    private static final long NO_DEBT = -1;

    /**
     * A member's part in its epoch.
     *
     * @param debt how long its log must be before it is whole again after a restart
     * @param closing the consensus on the next epoch, once it takes part
     */
    record Term(Epoch epoch, boolean stopped, long debt, Optional<Instance<Epoch>> closing) {
        static Term recalled(Self self) {
            Memory memory = Memory.of(self);
            return new Term(
                    memory.epoch, memory.stopped, self.incarnation() == 0 ? NO_DEBT : UNKNOWN_DEBT, Optional.empty());
        }

        boolean isWhole() {
            return debt == NO_DEBT;
        }

        boolean isForsaken() {
            return debt == BAD_DEBT;
        }

        Recall recall() {
            return isWhole() ? Recall.WHOLE : isForsaken() ? Recall.FORSAKEN : Recall.RECOVERING;
        }

        Term owing(long length) {
            return new Term(epoch, stopped, length, closing);
        }
    }

    /** All that a member saves, which changes only during a change of sequencer. */
    record Memory(Epoch epoch, boolean stopped, Optional<Ballot<Epoch>> ballot) {
        static Memory of(Self self) {
            return self.saved(Memory.class).orElse(new Memory(Epoch.FIRST, false, Optional.empty()));
        }
    }

    private Failover() {}

    static void start(Member me) {
        me.tell(new Notice.Sequencer(me.epoch().number(), me.epoch().sequencer()));
        Memory.of(me.effects.self())
                .ballot
                .ifPresent(saved -> adopt(
                        me,
                        Instance.recover(
                                members(me), me.seats.me(), saved, Mutation.early(), new Host(me, me.epoch()))));
        if (me.isSequencer() && !me.term.isWhole()) {
            stop(me);
        }
    }

    static void status(Member me, int member, Message.Status status) {
        Report report = status.report();
        if (report.stopped()) {
            stop(me);
        }
        boolean vouches = member == me.epoch().sequencer() && report.whole() && status.echo() == me.incarnation;
        if (vouches && me.term.debt == UNKNOWN_DEBT) {
            me.term = me.term.owing(report.held());
        }
    }

    static void ballot(Member me, int member, Ballot<Epoch> ballot) {
        if (ballot instanceof Ballot.Decide<Epoch>) {
            enter(me, ballot.value());
            return;
        }
        stop(me);
        if (me.term.closing.isEmpty()) {
            propose(me, ballot.value());
        }
        advance(me, (instance, host) -> instance.receive(member, ballot, host));
    }

    static void tick(Member me) {
        me.reports = me.reports.aTickLater();
        advance(me, Instance::tick);
    }

    static void suspicionsChanged(Member me) {
        advance(me, Instance::reconsider);
    }

    static void review(Member me) {
        if (!me.term.isWhole() && me.log.held() >= me.term.debt) {
            me.term = me.term.owing(NO_DEBT);
            me.tell(new Notice.Recovered());
        }
        if (!me.term.stopped && mustStop(me)) {
            stop(me);
        }
        if (!me.term.stopped) {
            return;
        }
        boolean unvouched =
                me.isSequencer() || me.reports.get(me.epoch().sequencer()).recall() == Recall.FORSAKEN;
        if (me.term.recall() == Recall.RECOVERING && unvouched) {
            me.term = me.term.owing(BAD_DEBT);
            me.gaps = Repair.Gaps.NONE;
        }
        if (me.term.closing.isEmpty() && me.isMajorityWith(me.reports.stopped())) {
            proposeIfLevel(me);
        }
    }

    static void enter(Member me, Epoch next) {
        // An undelivered tail is that of the epoch in which it was acknowledged; only the next one's start vouches for
        // it.
        boolean isNext = next.number() == me.epoch().number() + 1;
        me.log = me.log.truncatedTo(isNext ? next.start() : me.log.delivered().packets());
        if (next.losses() > me.epoch().losses()) {
            me.tell(new Notice.Afresh());
        }
        me.effects.save(new Memory(next, false, Optional.empty()));
        me.term = new Term(next, false, me.term.isWhole() ? NO_DEBT : next.start(), Optional.empty());
        me.bulletin = Bulletin.opening(next);
        me.reports = Roll.UNHEARD;
        me.gaps = Repair.Gaps.NONE;
        me.compensation = Compensation.NONE;
        Guessing.revoke(me);
        me.tell(new Notice.Sequencer(next.number(), next.sequencer()));
    }

    /** It takes a majority to unseat the sequencer, so that one member with a bad link cannot do it again and again. */
    private static boolean mustStop(Member me) {
        if (!me.isSequencer()) {
            return me.doubts() && me.isMajorityWith(me.reports.doubting());
        }
        return me.seats.size() - me.suspected.size() < me.seats.majority()
                || (!me.term.isWhole() && me.everyone().allMatch(report -> report.held() >= 0 && !report.whole()));
    }

    private static void proposeIfLevel(Member me) {
        long held = me.log.held();
        if (held >= me.epoch().start()
                && isMajority(me, report -> report.stopped() && report.whole() && report.held() <= held)
                && isMajority(me, report -> report.held() >= held)) {
            propose(me, me.epoch().next(me.seats.me(), held, false));
        } else if (me.everyone().allMatch(report -> report.recall() == Recall.FORSAKEN && report.held() <= held)) {
            propose(me, me.epoch().next(me.seats.me(), held, true));
        }
    }

    private static void stop(Member me) {
        if (!me.term.stopped) {
            me.effects.save(new Memory(me.epoch(), true, Optional.empty()));
            me.term = new Term(me.epoch(), true, me.term.debt, Optional.empty());
        }
    }

    private static boolean isMajority(Member me, Predicate<Report> condition) {
        return me.everyone().filter(condition).count() >= me.seats.majority();
    }

    private static void propose(Member me, Epoch next) {
        adopt(me, Instance.propose(members(me), me.seats.me(), next, Mutation.early(), new Host(me, me.epoch())));
    }

    /** The member after the sequencer coordinates the first round: the sequencer itself has most likely crashed. */
    private static List<Integer> members(Member me) {
        return IntStream.rangeClosed(1, me.seats.size())
                .mapToObj(places -> (me.epoch().sequencer() + places) % me.seats.size())
                .toList();
    }

    private static void advance(Member me, BiFunction<Instance<Epoch>, Host, Instance<Epoch>> step) {
        me.term.closing.ifPresent(instance -> adopt(me, step.apply(instance, new Host(me, me.epoch()))));
    }

    private static void adopt(Member me, Instance<Epoch> instance) {
        me.term = new Term(me.epoch(), true, me.term.debt, Optional.of(instance));
        instance.decision().ifPresent(next -> enter(me, next));
    }

    private record Host(Member me, Epoch closed) implements Instance.Host<Epoch> {
        @Override
        public void send(int member, Ballot<Epoch> ballot) {
            me.send(member, new Message.Closing(closed, ballot));
        }

        @Override
        public void save(Ballot<Epoch> ballot) {
            me.effects.save(
                    ballot instanceof Ballot.Decide<Epoch>
                            ? new Memory(ballot.value(), false, Optional.empty())
                            : new Memory(closed, true, Optional.of(ballot)));
        }

        @Override
        public boolean suspects(int member) {
            return me.suspected.contains(member);
        }

        @Override
        public int choose(int bound) {
            return me.effects.choose(bound);
        }
    }
}
