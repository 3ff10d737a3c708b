package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks at random among the links that have something to deliver. Some links may be slow, and are seldom picked. */
final class RandomAgenda implements Agenda {
    private static final int SLOW_LINK_ODDS = 5;
    private static final double SLOW_LINK_SHARE_OF_STEPS = 0.01;

    private final Scheduler.Order order;
    private final int size;
    private final Dice dice;
    private final Tails tails;
    private final long slowLinkSalt;
    private final int starvedFirst;
    private final int starvedCount;

    /** The oldest delivery of each link that has any. */
    private final List<Delivery> quick = new ArrayList<>();

    private final List<Delivery> slow = new ArrayList<>();

    /** The one that was removed last. Most steps send a message, which it can carry. */
    private @Nullable Delivery spare;

    RandomAgenda(Scheduler.Order order, Topology topology, Dice dice) {
        this.order = order;
        this.size = topology.size();
        this.dice = dice;
        this.tails = new Tails(topology);
        this.slowLinkSalt = dice.nextLong();
        this.starvedFirst = dice.below(size);
        this.starvedCount = 1 + dice.below((size + 1) / 2);
    }

    @Override
    public void add(int position, Event event, long now) {
        Delivery delivery = spare == null ? new Delivery(position, event) : spare;
        delivery.position = position;
        delivery.event = event;
        spare = null;
        Delivery previous = tails.replace(delivery);
        if (previous != null) {
            previous.next = delivery;
        } else {
            (isSlow(delivery) ? slow : quick).add(delivery);
        }
    }

    @Override
    public long nextNanos(long now) {
        return quick.isEmpty() && slow.isEmpty() ? NEVER : now;
    }

    @Override
    public Delivery remove() {
        boolean slowTurn = quick.isEmpty()
                || (order == Scheduler.Order.SLOW_LINKS && !slow.isEmpty() && dice.chance(SLOW_LINK_SHARE_OF_STEPS));
        List<Delivery> heads = slowTurn ? slow : quick;
        int index = heads.size() == 1 ? 0 : dice.below(heads.size());
        Delivery delivery = heads.get(index);
        if (delivery.next != null) {
            heads.set(index, delivery.next);
            // Otherwise a dead delivery in the old generation keeps all its successors alive.
            delivery.next = null;
        } else {
            Delivery last = heads.remove(heads.size() - 1);
            if (index < heads.size()) {
                heads.set(index, last);
            }
            tails.clear(delivery);
        }
        spare = delivery;
        return delivery;
    }

    private boolean isSlow(Delivery delivery) {
        if (order == Scheduler.Order.SLOW_LINKS) {
            return Dice.mix(slowLinkSalt + delivery.position, Event.portOf(delivery.event)) % SLOW_LINK_ODDS == 0;
        }
        return order == Scheduler.Order.STARVED && Math.floorMod(delivery.position - starvedFirst, size) < starvedCount;
    }
}
