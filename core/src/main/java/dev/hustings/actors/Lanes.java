package dev.hustings.actors;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A FIFO queue for each incoming link, served in turn so that a flooded link cannot starve another. A queue exists only
 * while it holds something, so a processor pays nothing for links that are quiet, however many it has.
 */
final class Lanes {
    private static final int LONGEST_SCAN = 8;

    /** A queue that is not empty, linked into the circle of such queues. */
    private static final class Lane {
        final int port;
        Letter first;
        Letter last;
        int depth = 1;
        Lane next = this;

        Lane(int port, Letter letter) {
            this.port = port;
            this.first = letter;
            this.last = letter;
        }
    }

    /** The lane that is served last; its {@code next} is served first. */
    private @Nullable Lane rear;

    /** An index of the lanes, kept only while there are too many to scan. */
    private @Nullable Map<Integer, Lane> byPort;

    private int count;

    boolean isEmpty() {
        return rear == null;
    }

    void add(Letter letter) {
        Lane lane = find(letter.port);
        if (lane == null) {
            join(new Lane(letter.port, letter));
        } else {
            lane.last.next = letter;
            lane.last = letter;
            lane.depth++;
        }
    }

    Letter remove() {
        Lane before = requireNonNull(rear);
        Lane lane = before.next;
        Letter letter = lane.first;
        if (letter.next != null) {
            lane.first = letter.next;
            lane.depth--;
            rear = lane;
        } else if (--count == 0) {
            rear = null;
            byPort = null;
        } else {
            before.next = lane.next;
            if (byPort != null) {
                byPort.remove(lane.port);
            }
        }
        return letter;
    }

    int depth(int port) {
        Lane lane = find(port);
        return lane == null ? 0 : lane.depth;
    }

    private @Nullable Lane find(int port) {
        Map<Integer, Lane> index = byPort;
        if (index != null) {
            return index.get(port);
        }
        Lane lane = rear;
        for (int left = count; lane != null && left > 0; left--, lane = lane.next) {
            if (lane.port == port) {
                return lane;
            }
        }
        return null;
    }

    private void join(Lane lane) {
        if (rear != null) {
            lane.next = rear.next;
            rear.next = lane;
        }
        rear = lane;
        count++;
        if (byPort != null) {
            byPort.put(lane.port, lane);
        } else if (count > LONGEST_SCAN) {
            Map<Integer, Lane> index = new HashMap<>();
            Lane each = lane;
            while (index.putIfAbsent(each.port, each) == null) {
                each = each.next;
            }
            byPort = index;
        }
    }
}
