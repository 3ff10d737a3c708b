package dev.hustings.order;

import dev.hustings.layers.IntSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedMap;
import org.pcollections.TreePMap;

/**
 * How a member gets what it has missed. It pulls, one part at a time, from a member that has just shown a longer log;
 * so nobody queues anything for a member that is down. What has been pruned comes as the application's snapshot.
 */
final class Repair {
    private static final int LARGEST_PART = 128 << 10;

    /** How many ticks the application gets to supply a snapshot, and how many that gets to arrive. */
    private static final int TICKS_TO_SUPPLY = 50;

    private static final int TICKS_TO_ARRIVE = 10;

    /**
     * What a member knows to be missing.
     *
     * @param known the longest log that it has heard of in this epoch
     * @param overdue the same, as of its last tick
     * @param fetching whether a fetch from this tick is unanswered
     * @param orders those that wait for their data or for earlier ones, by index
     */
    record Gaps(long known, long overdue, boolean fetching, PSortedMap<Long, Message.Order> orders) {
        static final Gaps NONE = new Gaps(0, 0, false, TreePMap.<Long, Message.Order>empty());

        Message.@Nullable Order orderAt(long index) {
            return orders.isEmpty() ? null : orders.get(index);
        }

        Gaps from(long index) {
            PSortedMap<Long, Message.Order> rest = orders;
            while (!rest.isEmpty() && rest.firstKey() < index) {
                rest = rest.minusFirstEntry();
            }
            return rest.size() == orders.size() ? this : new Gaps(known, overdue, fetching, rest);
        }

        Gaps knowing(long length, boolean nowFetching) {
            return new Gaps(Math.max(known, length), overdue, nowFetching, orders);
        }
    }

    /** The members that wait for a snapshot from this one, and the ticks until it may ask its application again. */
    record Donations(IntSet waiting, int pause) {
        static final Donations NONE = new Donations(IntSet.EMPTY, 0);
    }

    private Repair() {}

    static void ordered(Member me, Message.Order order) {
        Gaps gaps = me.gaps;
        boolean skips = order.index() > me.log.held() && gaps.orderAt(order.index() - 1) == null;
        me.gaps = new Gaps(
                Math.max(gaps.known, order.index() + 1),
                gaps.overdue,
                gaps.fetching,
                gaps.orders.plus(order.index(), order));
        if (skips) {
            fetch(me, me.epoch().sequencer());
        }
    }

    /** Another member holds this much. What may still be on its way is not fetched until a tick has passed. */
    static void shown(Member me, int member, long held) {
        me.gaps = me.gaps.knowing(held, me.gaps.fetching);
        boolean nothingIsComing = me.term.stopped()
                || me.doubts()
                || me.bulletin.absent().contains(me.seats.me())
                || me.log.held() < Math.max(me.gaps.overdue, me.epoch().start());
        if (held > me.log.held() && nothingIsComing) {
            fetch(me, member);
        }
    }

    static void tick(Member me) {
        me.gaps = new Gaps(me.gaps.known, me.gaps.known, false, me.gaps.orders);
        me.donations = new Donations(me.donations.waiting, Math.max(0, me.donations.pause - 1));
    }

    static void serve(Member me, int member, long from) {
        if (from >= me.log.base()) {
            List<Log.Entry> part = me.log.slice(from, LARGEST_PART);
            me.send(member, new Message.Entries(me.epoch(), from, me.bulletin.committed(), me.log.held(), part));
            return;
        }
        boolean asks = me.donations.pause == 0;
        me.donations = new Donations(me.donations.waiting.with(member), asks ? TICKS_TO_SUPPLY : me.donations.pause);
        if (asks) {
            me.tell(new Notice.SnapshotWanted(me.log.delivered()));
        }
    }

    static void donate(Member me, Snapshot snapshot) {
        var transfer = new Message.Transfer(me.epoch(), snapshot.checkpoint(), snapshot.state());
        me.donations.waiting.stream().forEach(member -> me.send(member, transfer));
        me.donations = new Donations(IntSet.EMPTY, Math.min(me.donations.pause, TICKS_TO_ARRIVE));
    }

    static void fill(Member me, int donor, Message.Entries part) {
        long before = me.log.held();
        long index = part.from();
        for (Log.Entry entry : part.entries()) {
            me.log = index++ == me.log.held() ? me.log.plus(entry) : me.log;
        }
        me.bulletin = me.bulletin.committing(part.committed());
        // An answer that brings nothing is a repeat, and must not start a second chain of fetches.
        if (me.log.held() > before) {
            me.gaps = me.gaps.knowing(part.held(), false);
            if (part.held() > me.log.held()) {
                fetch(me, donor);
            }
        }
    }

    static void restore(Member me, int donor, Message.Transfer transfer) {
        Checkpoint checkpoint = transfer.checkpoint();
        me.bulletin = me.bulletin.committing(checkpoint.packets());
        if (checkpoint.packets() > me.log.held()) {
            me.log = Log.from(checkpoint);
            me.compensation = me.compensation.after(-1, 0);
            Guessing.revoke(me);
            me.tell(new Notice.Restored(checkpoint.messages(), transfer.state()));
            me.gaps = me.gaps.knowing(checkpoint.packets(), false);
            fetch(me, donor);
        }
    }

    private static void fetch(Member me, int donor) {
        if (!me.gaps.fetching && !me.term.isForsaken()) {
            me.gaps = me.gaps.knowing(0, true);
            me.send(donor, new Message.Fetch(me.epoch(), me.log.held()));
        }
    }
}
