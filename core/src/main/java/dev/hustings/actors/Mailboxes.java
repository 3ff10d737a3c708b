package dev.hustings.actors;

import dev.hustings.engine.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One processor's mailboxes: a FIFO queue for each incoming link, served in turn so that a flooded link cannot starve
 * another, and one for events that come from no link. Thread-safe.
 *
 * <p>Senders put events here directly, and send the actor a message only if it was idle, so one activation handles all
 * that has piled up. A queue exists only while it holds something: an idle processor pays nothing for its links,
 * however many it has.
 */
final class Mailboxes {
    private static final int LONGEST_SCAN = 8;

    private static final class Letter {
        final Event event;

        @Nullable
        Letter next;

        Letter(Event event) {
            this.event = event;
        }
    }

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
    private @Nullable Lane rearLane;

    /** An index of the lanes, kept only while there are too many to scan. */
    private @Nullable Map<Integer, Lane> lanesByPort;

    private @Nullable Deque<Event> urgent;
    private boolean paused;

    /** True from the start, because the actor looks into its mailboxes when it is spawned. */
    private boolean active = true;

    /** Queues the event, and returns whether the caller must now wake the actor. */
    synchronized boolean add(Event event) {
        if (event instanceof Event.Crash || event instanceof Event.Restart) {
            if (urgent == null) {
                urgent = new ArrayDeque<>();
            }
            urgent.add(event);
            return activate();
        }
        int port = Event.portOf(event);
        var letter = new Letter(event);
        Lane lane = find(port);
        if (lane == null) {
            join(new Lane(port, letter));
        } else {
            lane.last.next = letter;
            lane.last = letter;
            lane.depth++;
        }
        return !paused && activate();
    }

    /** The next event. If there is none, the actor counts as idle from this moment. */
    synchronized @Nullable Event poll() {
        if (urgent != null && !urgent.isEmpty()) {
            return urgent.remove();
        }
        Lane rear = rearLane;
        if (rear == null || paused) {
            active = false;
            return null;
        }
        Lane lane = rear.next;
        Letter letter = lane.first;
        if (letter.next != null) {
            lane.first = letter.next;
            lane.depth--;
            rearLane = lane;
        } else if (lane == rear) {
            rearLane = null;
            lanesByPort = null;
        } else {
            rear.next = lane.next;
            if (lanesByPort != null) {
                lanesByPort.remove(lane.port);
            }
        }
        return letter.event;
    }

    /** Returns whether the caller must now wake the actor. */
    synchronized boolean setPaused(boolean pause) {
        paused = pause;
        return !pause && activate();
    }

    synchronized int depth(int port) {
        Lane lane = find(port);
        return lane == null ? 0 : lane.depth;
    }

    private boolean activate() {
        boolean wasIdle = !active;
        active = true;
        return wasIdle;
    }

    private @Nullable Lane find(int port) {
        if (lanesByPort != null) {
            return lanesByPort.get(port);
        }
        Lane rear = rearLane;
        if (rear == null) {
            return null;
        }
        Lane lane = rear;
        for (int scanned = 0; scanned < LONGEST_SCAN; scanned++) {
            if (lane.port == port) {
                return lane;
            }
            lane = lane.next;
            if (lane == rear) {
                return null;
            }
        }
        Map<Integer, Lane> index = new HashMap<>();
        while (index.putIfAbsent(lane.port, lane) == null) {
            lane = lane.next;
        }
        lanesByPort = index;
        return index.get(port);
    }

    private void join(Lane lane) {
        if (rearLane != null) {
            lane.next = rearLane.next;
            rearLane.next = lane;
        }
        rearLane = lane;
        if (lanesByPort != null) {
            lanesByPort.put(lane.port, lane);
        }
    }
}
