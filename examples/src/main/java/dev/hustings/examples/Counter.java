package dev.hustings.examples;

import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.order.Snapshot;
import dev.hustings.protocol.Input;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/**
 * One replica of a counter that can be added to and doubled, so that the order of operations matters. It works ahead on
 * optimistic deliveries, and rolls back when their order proves wrong.
 */
public final class Counter {
    /** The value after all final deliveries. Only this one may be shown to the outside world. */
    private long settled;

    /** The value after each optimistic delivery that is not yet confirmed, oldest first. */
    private final Deque<Long> ahead = new ArrayDeque<>();

    private int rollbacks;

    public static Payload add(long amount) {
        return Payload.of("+" + amount);
    }

    public static Payload twice() {
        return Payload.of("*2");
    }

    /** Takes in a notice from the group, and returns the answer that it asks for, if any. */
    public Optional<Input> hear(Notice notice) {
        if (notice instanceof Notice.Optimistic guess) {
            ahead.add(apply(guess.packet().payloads(), likely()));
        } else if (notice instanceof Notice.Delivered) {
            settled = ahead.remove();
        } else if (notice instanceof Notice.Revoked) {
            ahead.clear();
            rollbacks++;
        } else if (notice instanceof Notice.SnapshotWanted wanted) {
            return Optional.of(new Snapshot(wanted.checkpoint(), Payload.of(settled)));
        } else if (notice instanceof Notice.Restored restored) {
            settled = restored.state().number();
        } else if (notice instanceof Notice.Started) {
            ahead.clear();
            settled = 0;
        }
        return Optional.empty();
    }

    public long settled() {
        return settled;
    }

    /** The value if the optimistic order holds. */
    public long likely() {
        return ahead.isEmpty() ? settled : ahead.getLast();
    }

    public int rollbacks() {
        return rollbacks;
    }

    private static long apply(List<Payload> operations, long start) {
        long value = start;
        for (Payload operation : operations) {
            long operand = Long.parseLong(operation.text().substring(1));
            value = operation.text().startsWith("+") ? value + operand : value * operand;
        }
        return value;
    }
}
