package dev.hustings.order;

import dev.hustings.layers.IntSet;
import dev.hustings.order.Arrivals.Arrival;
import java.util.Arrays;

/**
 * The way of a packet while all is well. The sequencer numbers it, the others acknowledge, and it is final once a
 * majority holds it. Delivering on the sequencer's word alone would not be uniform: a sequencer that is cut off could
 * deliver an order that the survivors never see.
 */
final class Ordering {
    private Ordering() {}

    /** The group goes at the pace of its slowest present member, and stops when that one is a whole backlog behind. */
    static boolean maySequence(Member me) {
        return !me.term.stopped()
                && me.log.delivered().packets() >= me.epoch().start()
                && me.log.weight() <= me.limits.backlog();
    }

    static void sequence(Member me, Arrival arrival) {
        Packet packet = arrival.packet();
        long gap = me.compensation.gapBefore(arrival.due());
        me.compensation = me.compensation.after(packet.sender(), arrival.due());
        me.sendToPresent(
                new Message.Order(me.epoch(), me.log.held(), packet.sender(), packet.mark(), gap, me.bulletin));
        me.log = me.log.plus(new Log.Entry(gap, packet));
    }

    /** Adds to the log each packet of which both the data and the order are here. */
    static void follow(Member me) {
        for (Message.Order order = me.gaps.orderAt(me.log.held());
                order != null;
                order = me.gaps.orderAt(me.log.held())) {
            Arrival arrival = me.arrivals.get(order.sender(), order.mark());
            if (arrival == null) {
                break;
            }
            me.log = me.log.plus(new Log.Entry(order.gap(), arrival.packet()));
        }
        me.gaps = me.gaps.from(me.log.held());
    }

    /** Delivers what a majority is known to hold, and returns whether there was any. */
    static boolean deliver(Member me) {
        if (!me.term.stopped()) {
            commit(me);
        }
        long goal = Math.min(me.bulletin.committed(), me.log.held());
        boolean any = me.log.delivered().packets() < goal;
        while (me.log.delivered().packets() < goal) {
            Guessing.confirm(me);
        }
        return any;
    }

    /** Forgets what everyone holds. Past the backlog it also forgets what only the absent lack, and so leaves them behind. */
    static void prune(Member me) {
        boolean waits = me.isSequencer() && me.log.weight() > me.limits.backlog();
        me.log = me.log.pruned(me.bulletin.floor(), me.limits.backlog(), waits ? takeRoll(me) : Long.MAX_VALUE);
    }

    /** Brings the sequencer's bulletin up to date, and returns how much the slowest present member holds. */
    static long takeRoll(Member me) {
        long floor = me.log.held();
        long slowest = floor;
        IntSet absent = IntSet.EMPTY;
        for (int member = 0; member < me.seats.size(); member++) {
            if (member != me.seats.me()) {
                Report report = me.reports.get(member);
                boolean leftBehind = report.held() >= 0 && report.held() < me.log.base();
                if (leftBehind || report.doubt() > 0 || me.suspected.contains(member)) {
                    absent = absent.with(member);
                } else {
                    slowest = Math.min(slowest, report.held());
                }
                floor = Math.min(floor, report.held());
            }
        }
        me.bulletin = new Bulletin(me.bulletin.committed(), Math.max(0, floor), absent);
        return slowest;
    }

    /** Whether a follower and the sequencer make a majority, so that followers need not be told what is final. */
    static boolean pairIsMajority(Member me) {
        return me.seats.majority() <= 2;
    }

    private static void commit(Member me) {
        if (!me.isSequencer()) {
            me.bulletin = me.bulletin.committing(pairIsMajority(me) ? me.log.held() : 0);
        } else if (me.bulletin.committed() < me.log.held() && me.isMajorityWith(me.reports.ahead())) {
            long[] lengths = new long[me.seats.size()];
            Arrays.setAll(lengths, member -> me.reports.get(member).held());
            lengths[me.seats.me()] = me.log.held();
            Arrays.sort(lengths);
            me.bulletin = me.bulletin.committing(lengths[lengths.length - me.seats.majority()]);
            me.reports = me.reports.committing(me.bulletin.committed());
            takeRoll(me);
        }
    }
}
