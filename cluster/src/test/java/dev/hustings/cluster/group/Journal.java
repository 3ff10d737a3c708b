package dev.hustings.cluster.group;

import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.order.Packet;
import dev.hustings.order.Snapshot;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;

/** An application of a totally ordered group, whose state is the list of numbers that it has delivered. */
final class Journal implements Consumer<Notice> {
    final CompletableFuture<Membership> member = new CompletableFuture<>();

    private final List<Long> numbers = new ArrayList<>();
    private final Deque<Packet> guesses = new ArrayDeque<>();

    static Journal join(ActorSystem<?> system, Group<Notice> group) {
        var journal = new Journal();
        journal.member.complete(group.join(system, journal));
        return journal;
    }

    @Override
    public synchronized void accept(Notice notice) {
        if (notice instanceof Notice.Optimistic optimistic) {
            guesses.add(optimistic.packet());
        } else if (notice instanceof Notice.Revoked) {
            guesses.clear();
        } else if (notice instanceof Notice.Delivered delivered) {
            if (!delivered.packet().equals(guesses.poll()) || delivered.position() != numbers.size()) {
                throw new AssertionError(delivered + " does not confirm the oldest guess");
            }
            delivered.packet().payloads().forEach(payload -> numbers.add(payload.number()));
        } else if (notice instanceof Notice.SnapshotWanted wanted) {
            var state = ByteBuffer.allocate(Long.BYTES * numbers.size());
            numbers.forEach(state::putLong);
            member.join().supply(new Snapshot(wanted.checkpoint(), new Payload(state.array())));
        } else if (notice instanceof Notice.Restored restored) {
            numbers.clear();
            for (var state = ByteBuffer.wrap(restored.state().bytes()); state.hasRemaining(); ) {
                numbers.add(state.getLong());
            }
        }
    }

    synchronized List<Long> numbers() {
        return List.copyOf(numbers);
    }
}
