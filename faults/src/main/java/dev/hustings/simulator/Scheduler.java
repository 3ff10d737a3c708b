package dev.hustings.simulator;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Assumptions;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides the order in which the simulator delivers messages. Each keeps every link FIFO. */
public sealed interface Scheduler permits Scheduler.Order, Latency {
    /** The default: {@link Latency} for a protocol with timers, and otherwise {@link Order#RANDOM}. */
    static Scheduler defaultFor(Algorithm<?> algorithm) {
        return algorithm.assumptions().timing() == Assumptions.Timing.NO_TIMERS ? Order.RANDOM : Latency.LAN;
    }

    /** Reads {@code fifo}, {@code random}, {@code slow-links}, {@code starved}, or {@code latency[:FLIGHT:JITTER:CPU]}. */
    static Scheduler parse(String typed) {
        Optional<String> costs = Text.after("latency:", typed);
        if (costs.isPresent()) {
            return Latency.parse(costs.get());
        }
        List<Scheduler> all = new ArrayList<>(List.of(Order.values()));
        all.add(Latency.LAN);
        return Names.find("scheduler", typed, all, Scheduler::toString);
    }

    /** Schedulers that know only order. Under them a step takes a microsecond, and time jumps when all is quiet. */
    enum Order implements Scheduler {
        /** One global queue: first the initiators in position order, then messages as they were sent. */
        FIFO,
        /** Any link that has a message, or any initiator that has yet to start, with equal chance. */
        RANDOM,
        /** As random, but about one direction of a link in five is far slower than the rest. */
        SLOW_LINKS,
        /** As random, but a run of positions gets nothing while anything else can happen. */
        STARVED;

        @Override
        public String toString() {
            return Names.of(this);
        }
    }
}
