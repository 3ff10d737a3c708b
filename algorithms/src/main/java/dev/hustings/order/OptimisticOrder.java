package dev.hustings.order;

import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.multicast.Cargo;
import dev.hustings.multicast.Multicast;
import dev.hustings.order.Member.State;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.util.List;
import java.util.Set;

/**
 * Uniform total order with optimistic delivery, in the style of Pereira and Oliveira's section 2. This class hands each
 * event to its stage, and then lets every stage go as far as it can.
 */
final class OptimisticOrder implements Protocol<State, Message, Notice> {
    private enum Tick implements Timer {
        STATUS
    }

    private final Limits limits;

    OptimisticOrder(Limits limits) {
        this.limits = limits;
    }

    /** Followers wait only for the sequencer, until they have to replace it. */
    static List<Port> watched(State state, Self self) {
        int sequencer = state.term().epoch().sequencer();
        return sequencer == self.position() || state.term().stopped()
                ? self.ports()
                : List.of(Seats.of(self).port(sequencer));
    }

    @Override
    public State start(Self self, Effects<Message, Notice> effects) {
        Failover.Term term = Failover.Term.recalled(self);
        var fresh = new State(
                term,
                Bulletin.opening(term.epoch()),
                IntSet.EMPTY,
                Log.from(Checkpoint.START),
                Repair.Gaps.NONE,
                Repair.Donations.NONE,
                Sending.Queue.empty(self.incarnation(), limits),
                Guessing.Guesses.NONE,
                Arrivals.NONE,
                Compensation.NONE,
                Roll.UNHEARD);
        var me = new Member(fresh, limits, effects);
        me.tell(new Notice.Started(self.incarnation()));
        limits.tick().ifPresent(tick -> effects.setTimer(Tick.STATUS, tick));
        Failover.start(me);
        if (self.incarnation() > 0) {
            me.publishStatus(true);
        }
        return settle(fresh, me);
    }

    @Override
    public State receive(State state, Port port, Message message, Effects<Message, Notice> effects) {
        var me = new Member(state, limits, effects);
        int from = me.seats.position(port);
        if (message instanceof Message.Data data) {
            takeHint(me, from, data.hint());
            Guessing.arrive(me, data.packet());
            return settle(state, me);
        }
        Epoch epoch = ((Message.OfEpoch) message).epoch();
        if (epoch.number() > me.epoch().number()) {
            Failover.enter(me, epoch);
        }
        if (epoch.number() == me.epoch().number()) {
            dispatch(me, from, message);
        } else if (message instanceof Message.Status) {
            me.sendStatus(from);
        }
        return settle(state, me);
    }

    @Override
    public State timerFired(State state, Timer timer, Effects<Message, Notice> effects) {
        var me = new Member(state, limits, effects);
        if (timer == Guessing.Alarm.GUESS) {
            Guessing.alarmRang(me);
        } else {
            limits.tick().ifPresent(tick -> effects.setTimer(Tick.STATUS, tick));
            Sending.tick(me);
            Guessing.tick(me);
            Repair.tick(me);
            Failover.tick(me);
            if (me.isSequencer()) {
                Ordering.takeRoll(me);
            }
            me.publishStatus(me.reportsToAll());
        }
        return settle(state, me);
    }

    @Override
    public State suspicionsChanged(State state, Set<Port> suspected, Effects<Message, Notice> effects) {
        var me = new Member(state, limits, effects);
        boolean doubted = me.doubts();
        me.suspected = me.seats.positions(suspected);
        if (me.doubts() != doubted) {
            me.publishStatus(true);
        }
        Failover.suspicionsChanged(me);
        return settle(state, me);
    }

    @Override
    public State input(State state, Input input, Effects<Message, Notice> effects) {
        var me = new Member(state, limits, effects);
        if (input instanceof Multicast multicast) {
            Sending.multicast(me, multicast);
            // Under load the window is full, and payloads that only join the queue give no stage anything to do.
            if (!Sending.flush(me)) {
                Sending.notifyApplication(me);
                return me.state();
            }
        } else if (input instanceof Snapshot snapshot) {
            Repair.donate(me, snapshot);
        } else if (input instanceof Finish) {
            Sending.finish(me);
        } else {
            throw new IllegalArgumentException("total order takes Multicast, Snapshot and Finish, not " + input);
        }
        return settle(state, me);
    }

    private static void dispatch(Member me, int from, Message message) {
        if (me.term.isForsaken() && (message instanceof Message.Order || message instanceof Cargo)) {
            return;
        }
        if (message instanceof Message.Order order) {
            read(me, from, order.bulletin());
            Repair.ordered(me, order);
        } else if (message instanceof Message.Ack ack) {
            me.hear(
                    from,
                    new Report(
                            ack.incarnation(),
                            ack.held(),
                            false,
                            Report.Recall.RECOVERING,
                            me.reports.get(from).doubt()));
            if (me.bulletin.absent().contains(from)) {
                Ordering.takeRoll(me);
            }
        } else if (message instanceof Message.Commit commit) {
            read(me, from, commit.bulletin());
        } else if (message instanceof Message.Status status) {
            status(me, from, status);
        } else if (message instanceof Message.Fetch fetch) {
            Repair.serve(me, from, fetch.from());
        } else if (message instanceof Message.Entries entries) {
            Repair.fill(me, from, entries);
        } else if (message instanceof Message.Transfer transfer) {
            Repair.restore(me, from, transfer);
        } else {
            Failover.ballot(me, from, ((Message.Closing) message).ballot());
        }
    }

    private static void status(Member me, int from, Message.Status status) {
        Report report = status.report();
        boolean isNewLife =
                report.incarnation() > Math.max(0, me.reports.get(from).incarnation());
        me.hear(from, report);
        read(me, from, status.bulletin());
        takeHint(me, from, status.hint());
        Failover.status(me, from, status);
        Repair.shown(me, from, report.held());
        // A member that cannot hear the sequencer keeps up through the others, and so does a sequencer that starts
        // behind.
        boolean needsWord = report.doubt() > 0 || report.held() < me.epoch().start();
        if (isNewLife || (needsWord && !me.reportsToAll() && report.held() < me.log.held())) {
            me.sendStatus(from);
        }
    }

    private static void read(Member me, int from, Bulletin bulletin) {
        me.bulletin = from == me.epoch().sequencer()
                ? bulletin.committing(me.bulletin.committed())
                : me.bulletin.committing(bulletin.committed());
    }

    private static void takeHint(Member me, int from, long hint) {
        if (me.isSequencer()) {
            me.compensation = me.compensation.delaying(from, hint);
        }
    }

    private static State settle(State before, Member me) {
        Failover.review(me);
        boolean moved;
        do {
            Guessing.guess(me);
            Ordering.follow(me);
            long base = me.log.base();
            moved = Ordering.deliver(me);
            Ordering.prune(me);
            moved |= Sending.flush(me) || me.log.base() > base;
        } while (moved);
        Sending.notifyApplication(me);
        announce(before, me);
        return me.state();
    }

    /** Tells those who wait for it what this step has changed. */
    private static void announce(State before, Member me) {
        boolean grew = me.log.held() > before.log().held();
        Failover.Term was = before.term();
        if (me.epoch().number() > was.epoch().number()) {
            me.publishStatus(me.reportsToAll());
        } else if (me.term.stopped()) {
            if (grew || !was.stopped() || was.recall() != me.term.recall()) {
                me.publishStatus(true);
            }
        } else if (!me.isSequencer()) {
            if (grew) {
                me.send(me.epoch().sequencer(), new Message.Ack(me.epoch(), me.incarnation, me.log.held()));
            }
        } else if (me.bulletin.committed() > before.bulletin().committed() && !Ordering.pairIsMajority(me)) {
            me.sendToPresent(new Message.Commit(me.epoch(), me.bulletin));
        }
    }
}
