package dev.hustings.cluster.engine;

import dev.hustings.outcome.Traffic;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Values;
import java.util.List;
import java.util.Map;

/** What a node tells the conductor of a run. Nodes send each other {@link Seen} too. */
sealed interface Report {
    /** Reports that the conductor must take in an order that respects cause and effect, across all nodes. */
    sealed interface Ordered extends Report {}

    record Output(int position, Object output) implements Ordered {}

    record Sent(int position, Object message) implements Ordered {}

    record Crashed(int position) implements Ordered {}

    record Restarted(int position) implements Ordered {}

    record Stepped(Entry entry) implements Ordered {}

    /** What follows comes after this many {@link Ordered} reports of each node. */
    record Seen(List<Long> counts) implements Report {}

    record Ready() implements Report {}

    /** The node cannot do what the run needs. */
    record Refused(String why) implements Report {}

    /** The node can no longer reach another. */
    record Unreachable(int node) implements Report {}

    /** A processor waits until every node has the faults that it may just have triggered. */
    record Ask(long ticket) implements Report {}

    /** The first message of its type to meet a faulty link here. */
    record Met(Object message) implements Report {}

    record Progress(Traffic totals) implements Report {}

    record TimerDue(long nanos) implements Report {}

    record Threw(int position, String handling, RemoteFailure.Summary failure) implements Report {}

    /** Nothing is left to do here, after this many posts to each node, and posts or orders from each. */
    record Rest(List<Long> sent, List<Long> received) implements Report {}

    /**
     * Answers a {@link Order.Survey}.
     *
     * @param lost the last message that each of a few channels lost
     * @param keptBack messages of the surveyed channel that its link holds or delays
     * @param depth messages of the surveyed channel that wait in a mailbox
     */
    record Standing(
            Traffic traffic,
            List<Channel> blocked,
            Map<Channel, Described> lost,
            Map<Integer, Described> states,
            long keptBack,
            int depth)
            implements Report {}

    /** Stands for a value of which only the description is needed. States need never cross the wire. */
    record Described(String text) {
        static Described of(Object value) {
            return new Described(Values.describe(value));
        }

        @Override
        public String toString() {
            return text;
        }
    }
}
