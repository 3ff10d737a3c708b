package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;
import java.util.PriorityQueue;

/**
 * Delivers events in order of their arrival times. A processor that is busy handles them in that same order, with its
 * own clock running ahead of the network's.
 */
final class LatencyAgenda implements Agenda {
    private static final class Timed extends Delivery implements Comparable<Timed> {
        final long order;
        long nanos;

        Timed(int position, Event event, long nanos, long order) {
            super(position, event);
            this.nanos = nanos;
            this.order = order;
        }

        @Override
        public int compareTo(Timed other) {
            return nanos != other.nanos ? Long.compare(nanos, other.nanos) : Long.compare(order, other.order);
        }
    }

    private final Latency latency;
    private final Topology topology;
    private final Dice dice;
    private final long cpuNanos;
    private final long[] busyUntil;
    private final Tails tails;

    /** The oldest delivery of each link that has any. */
    private final PriorityQueue<Timed> heads = new PriorityQueue<>();

    private long order;

    LatencyAgenda(Latency latency, Topology topology, Dice dice) {
        this.latency = latency;
        this.topology = topology;
        this.dice = dice;
        this.cpuNanos = latency.cpu().toNanos();
        this.busyUntil = new long[topology.size()];
        this.tails = new Tails(topology);
    }

    @Override
    public void add(int position, Event event, long now) {
        long arrival = now;
        if (event instanceof Event.Arrival message) {
            int sender = topology.neighbour(position, message.port());
            busyUntil[sender] = Math.max(busyUntil[sender], now) + cpuNanos;
            double spread = 1 + latency.jitter() * (2 * dice.fraction() - 1);
            arrival = busyUntil[sender]
                    + Math.round(latency.flight().between(sender, position).toNanos() * spread);
        }
        var delivery = new Timed(position, event, arrival, order++);
        if (tails.replace(delivery) instanceof Timed previous) {
            delivery.nanos = Math.max(arrival, previous.nanos);
            previous.next = delivery;
        } else {
            heads.add(delivery);
        }
    }

    @Override
    public long nextNanos(long now) {
        return heads.isEmpty() ? NEVER : Math.max(now, heads.element().nanos);
    }

    @Override
    public Delivery remove() {
        Timed delivery = heads.remove();
        if (delivery.next instanceof Timed successor) {
            heads.add(successor);
            delivery.next = null;
        } else {
            tails.clear(delivery);
        }
        return delivery;
    }

    // Every step takes some time, so that timers without a delay cannot keep a run from its horizon.
    @Override
    public long begin(int position, Event event, long now) {
        long start = Math.max(now, busyUntil[position]);
        busyUntil[position] = start + (event instanceof Event.Arrival ? cpuNanos : 1000);
        return start;
    }

    @Override
    public long stepNanos() {
        return 0;
    }
}
