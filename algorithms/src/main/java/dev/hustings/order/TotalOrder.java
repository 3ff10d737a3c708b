package dev.hustings.order;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.AlgorithmProvider;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.algorithm.Tolerance;
import dev.hustings.consensus.Consensus;
import dev.hustings.input.BadInputException;
import dev.hustings.layers.Hosted;
import dev.hustings.layers.Switch;
import dev.hustings.layers.Ticks;
import dev.hustings.multicast.Capacity;
import dev.hustings.protocol.Grant;
import dev.hustings.protocol.Protocol;
import dev.hustings.topology.Shape;
import java.util.List;

/**
 * Uniform total order with optimistic delivery. An application gives a member {@link dev.hustings.multicast.Multicast}, {@link Snapshot} and
 * {@link Finish} as inputs, and hears {@link Notice}s.
 */
public final class TotalOrder implements AlgorithmProvider {
    @Override
    public List<Algorithm<?>> algorithms() {
        return List.of(totalOrder());
    }

    /** With a seeded workload in place of an application. A run completes when all of it has been delivered. */
    public static Algorithm<OrderResult> totalOrder() {
        return described("total-order")
                .option("messages", "how many payloads each member multicasts (default: 20)")
                .option("rate", "payloads a second in all, or max for as many as credit allows (default: 100)")
                .option("size", "the bytes in a payload (default: 100)")
                .option("warm-up", "how many payloads come before the hit rate is measured (default: 0)")
                .option("measured", "over how many payloads it is then measured (default: all)")
                .judgedBy(known -> new OrderProblem(
                        known.count("warm-up", 0, 0),
                        known.text("measured").isPresent() ? known.count("measured", 1, 1) : Long.MAX_VALUE))
                .whenChecked("messages", 1)
                .whenChecked("rate", "max")
                .build(known -> {
                    Limits limits = limits(known);
                    int size = known.count("size", 0, 100);
                    if (size > limits.maxPayload()) {
                        throw new BadInputException("a payload of size=" + size + " is larger than max-payload="
                                + limits.maxPayload() + "; lower the one or raise the other");
                    }
                    boolean flatOut =
                            known.text("rate").filter("max"::equalsIgnoreCase).isPresent();
                    int rate = flatOut ? Workload.FLAT_OUT : known.count("rate", 1, 100);
                    return new Hosted<>(group(known, limits), new Workload(known.count("messages", 0, 20), size, rate));
                });
    }

    /** Driven by inputs alone. Its run lasts until every live member has been told to {@link Finish}, or it is stopped. */
    public static Algorithm<OrderResult> forApplications() {
        return described("total-order-for-applications").runsUntilStopped().build(known -> group(known, limits(known)));
    }

    private static Algorithm.Builder<Notice, OrderResult> described(String name) {
        return Capacity.declare(Ticks.declare(Algorithm.named(name, OrderProblem.UNIFORM)))
                .source("in the style of Pereira and Oliveira's optimistic total order")
                .runsOn(Shape.COMPLETE)
                .knows("the size, and its position", Grant.POSITION)
                .option(
                        "compensation",
                        "on (default) or off: whether optimistic delivery is delayed to match the sequencer")
                .option(
                        "backlog",
                        "the bytes kept for a member that lags, before it needs a snapshot (default: 33554432)")
                .whenChecked("compensation", "off")
                .tolerates(
                        "a minority crashed or recovering from a restart, and link faults and false suspicions that end"
                                + " (all only with ticks=on, which check turns off)",
                        known -> Ticks.period(known).isPresent()
                                ? Consensus.toleranceOfMajority(known.size())
                                : Tolerance.NONE)
                .safeUnder(
                        FaultKind.CRASH,
                        FaultKind.DEAD_LINK,
                        FaultKind.CUT,
                        FaultKind.PARTITION,
                        FaultKind.LOSS,
                        FaultKind.DUPLICATION,
                        FaultKind.REORDERING,
                        FaultKind.SUSPICION);
    }

    private static Limits limits(Knowledge known) {
        Capacity.requireRoom(known);
        return new Limits(
                Ticks.period(known),
                known.count("backlog", 1, Limits.DEFAULT_BACKLOG),
                Capacity.maxPayload(known),
                Switch.isOn(known, "compensation"));
    }

    private static Protocol<?, Object, Notice> group(Knowledge known, Limits limits) {
        return Ticks.detecting(new OptimisticOrder(limits), OptimisticOrder::watched, known);
    }
}
