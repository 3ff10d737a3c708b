package dev.hustings.views;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.Text;
import dev.hustings.layers.IntSet;
import dev.hustings.layers.Ticks;
import dev.hustings.layers.Window;
import dev.hustings.multicast.Capacity;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Grant;
import dev.hustings.topology.Shape;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * What all members of a group must agree on.
 *
 * @param founding the view in which the group starts, unless every member has to join
 * @param tick absent if members never tick, and so neither retransmit nor suspect
 * @param ranks the numbers from 0, by which members of a view go in its consensus
 * @param backlog the most messages that wait at their sender
 * @param maxPayload in bytes
 */
record GroupSettings(
        IntSet everyone,
        List<Integer> ranks,
        Optional<View> founding,
        Optional<Duration> tick,
        int backlog,
        int maxPayload,
        Window window) {
    private static final int DEFAULT_BACKLOG = 4096;
    private static final int DEFAULT_WINDOW = 8;
    private static final int BATCH_BYTES = 64 * 1024;

    static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
        return Ticks.declare(algorithm)
                .runsOn(Shape.COMPLETE)
                .knows("its position, and the size of the group", Grant.POSITION);
    }

    static <O, R extends Result> Algorithm.Builder<O, R> declareLimits(Algorithm.Builder<O, R> algorithm) {
        return Capacity.declare(algorithm)
                .option("founders", "how many positions, from 0, start in the first view; others join (default: all)")
                .option("backlog", "the most messages that wait at their sender (default: " + DEFAULT_BACKLOG + ")")
                .option("window", "the most unacknowledged batches of a sender (default: " + DEFAULT_WINDOW + ")");
    }

    static GroupSettings from(Knowledge known) {
        Capacity.requireRoom(known);
        int founders = Text.inRange("founders", known.count("founders", 0, known.size()), 0, known.size());
        List<Member> first =
                IntStream.range(0, founders).mapToObj(Member::first).toList();
        return new GroupSettings(
                IntSet.of(IntStream.range(0, known.size())),
                IntStream.range(0, known.size()).boxed().toList(),
                first.isEmpty() ? Optional.empty() : Optional.of(View.initial(first)),
                Ticks.period(known),
                known.count("backlog", 1, DEFAULT_BACKLOG),
                Capacity.maxPayload(known),
                new Window(known.count("window", 1, DEFAULT_WINDOW), BATCH_BYTES));
    }

    boolean isFounder(int position) {
        return founding.isPresent() && position < founding.get().size();
    }
}
