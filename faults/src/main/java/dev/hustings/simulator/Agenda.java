package dev.hustings.simulator;

import dev.hustings.engine.Event;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;

/** The events that wait to be delivered, and a scheduler's choice among them. */
interface Agenda {
    long NEVER = Long.MAX_VALUE;

    static Agenda of(Scheduler scheduler, Topology topology, long seed) {
        var dice = new Dice(seed, "schedule");
        if (scheduler instanceof Latency latency) {
            return new LatencyAgenda(latency, topology, dice);
        }
        return scheduler == Scheduler.Order.FIFO
                ? new FifoAgenda()
                : new RandomAgenda((Scheduler.Order) scheduler, topology, dice);
    }

    void add(int position, Event event, long now);

    /** When the next event can be delivered: {@code now} or later, or {@link #NEVER}. */
    long nextNanos(long now);

    /** The delivery is the caller's only until the next {@link #add}. */
    Delivery remove();

    /** Books the processor for a step, and returns when that step begins by the processor's own clock. */
    default long begin(int position, Event event, long now) {
        return now;
    }

    /** How far each step moves the clock. */
    default long stepNanos() {
        return 1000;
    }
}
