package dev.hustings.cluster.engine;

import dev.hustings.actors.Elsewhere;
import dev.hustings.cluster.engine.Order.Post;
import dev.hustings.cluster.links.Station;
import dev.hustings.engine.Event;
import dev.hustings.trace.Entry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * All that leaves one node of a run. Processors queue reports and posts from any thread, and the station's thread sends
 * them in that order. It keeps a vector clock of {@link Report.Ordered} reports, so that the conductor can restore cause
 * and effect, and counts posts, so that the conductor can tell when none is in flight.
 */
final class Dispatch implements Elsewhere {
    private static final int MOST_A_TURN = 8192;

    /** A traced step waits while this many are queued, and the queue while the conductor has this much to acknowledge. */
    private static final int MOST_STEPS_QUEUED = 4096;

    private static final long MOST_UNACKNOWLEDGED_BYTES = 4 << 20;

    private final Station station;
    private final Placement placement;
    private final boolean tracing;
    private final Queue<Object> queue = new ConcurrentLinkedQueue<>();
    private final Semaphore roomForSteps = new Semaphore(MOST_STEPS_QUEUED);
    private final long[] seen;
    private final long[] sent;
    private final long[] received;

    /** For each node, whether it lacks a part of {@link #seen} that it needs. */
    private final boolean[] behind;

    private @Nullable List<Post> withheld;
    private boolean restReported;

    Dispatch(Station station, Placement placement, int nodes, boolean tracing) {
        this.station = station;
        this.placement = placement;
        this.tracing = tracing;
        this.seen = new long[nodes + 1];
        this.sent = new long[nodes + 1];
        this.received = new long[nodes + 1];
        this.behind = new boolean[nodes + 1];
    }

    @Override
    public boolean has(int position) {
        return placement.nodeOf(position) != station.self();
    }

    @Override
    public void post(int position, Event event) {
        var post = new Post(position, event);
        if (!tracing || !withhold(post)) {
            enqueue(post);
        }
    }

    void report(Report report) {
        enqueue(report);
    }

    /** Holds the processor back if the conductor cannot write the trace as fast as it is made. */
    void reportStep(Entry entry) {
        roomForSteps.acquireUninterruptibly();
        enqueue(new Report.Stepped(entry));
    }

    /** Nothing is sent any more, so no processor may wait for that. Call it once. */
    void abandon() {
        roomForSteps.release(Integer.MAX_VALUE / 2);
    }

    /** A step is recorded when it is over. Its messages must not be received before that. */
    synchronized void withholdPosts() {
        if (withheld == null) {
            withheld = new ArrayList<>();
        }
    }

    synchronized void releasePosts() {
        if (withheld != null) {
            withheld.forEach(this::enqueue);
            withheld = null;
        }
    }

    /** A post or an order has come, which may have caused work. */
    void countFrom(int node) {
        received[node]++;
        restReported = false;
    }

    void merge(Report.Seen theirs) {
        for (int node = 0; node < seen.length; node++) {
            if (theirs.counts().get(node) > seen[node]) {
                seen[node] = theirs.counts().get(node);
                Arrays.fill(behind, true);
            }
        }
    }

    /** {@code atRest} must have been read before this call, so that all that the processors queued is sent first. */
    void send(boolean atRest) {
        if (station.unacknowledged(Conductor.PLACE) > MOST_UNACKNOWLEDGED_BYTES) {
            // Each acknowledgement brings another turn.
            return;
        }
        for (int taken = 0; taken < MOST_A_TURN && !queue.isEmpty(); taken++) {
            send(queue.remove());
        }
        if (!queue.isEmpty()) {
            station.wake();
        } else if (atRest && !restReported) {
            restReported = true;
            station.send(Conductor.PLACE, new Report.Rest(listOf(sent), listOf(received)));
        }
    }

    private void send(Object item) {
        if (item instanceof Report.Stepped) {
            roomForSteps.release();
        }
        int node = item instanceof Post post ? placement.nodeOf(post.position()) : Conductor.PLACE;
        if (behind[node]) {
            behind[node] = false;
            station.send(node, new Report.Seen(listOf(seen)));
        }
        station.send(node, item);
        if (item instanceof Post) {
            sent[node]++;
        } else if (item instanceof Report.Ordered) {
            seen[station.self()]++;
            Arrays.fill(behind, Conductor.PLACE + 1, behind.length, true);
        }
    }

    private synchronized boolean withhold(Post post) {
        return withheld != null && withheld.add(post);
    }

    private void enqueue(Object item) {
        queue.add(item);
        station.wake();
    }

    private static List<Long> listOf(long[] counts) {
        return LongStream.of(counts).boxed().toList();
    }
}
