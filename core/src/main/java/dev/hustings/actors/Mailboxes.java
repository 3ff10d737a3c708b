package dev.hustings.actors;

import dev.hustings.engine.Event;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicReferenceFieldUpdater;
import org.jspecify.annotations.Nullable;

/**
 * One processor's mailboxes: one for each incoming link, and one for events that come from no link. Any thread may add,
 * and only the processor's actor polls.
 *
 * <p>A sender pushes its letter on a stack, without a lock, and sends the actor a message only if it was idle. The
 * actor takes the whole stack at once and sorts it into its {@link Lanes}, so one activation handles all that has piled
 * up.
 */
final class Mailboxes {
    /** Stands for the empty stack of an idle actor. */
    private static final Letter IDLE = new Letter(0, null);

    private static final AtomicReferenceFieldUpdater<Mailboxes, @Nullable Letter> NEWEST =
            AtomicReferenceFieldUpdater.newUpdater(Mailboxes.class, Letter.class, "newest");

    /** Not idle at first, because the actor looks into its mailboxes when it is spawned. */
    private volatile @Nullable Letter newest;

    private @Nullable Lanes lanes;
    private @Nullable Deque<Letter> urgent;
    private boolean paused;

    /** Queues the event, and returns whether the caller must now wake the actor. */
    boolean add(Event event) {
        boolean isUrgent = event instanceof Event.Crash || event instanceof Event.Restart;
        return push(new Letter(isUrgent ? Letter.URGENT : Event.portOf(event), event));
    }

    /** Returns whether the caller must now wake the actor. */
    boolean setPaused(boolean pause) {
        return push(new Letter(pause ? Letter.PAUSE : Letter.RESUME, null));
    }

    /** The next event. If there is none, the actor counts as idle from this moment. */
    @Nullable
    Event poll() {
        while (newest != IDLE) {
            if (newest != null) {
                Letter stack = NEWEST.getAndSet(this, null);
                if (stack.next == null && stack.event != null && lanes == null && urgent == null && !paused) {
                    return stack.event;
                }
                sort(stack);
            }
            if (urgent != null && !urgent.isEmpty()) {
                return urgent.remove().event;
            }
            if (lanes != null && !paused) {
                Letter letter = lanes.remove();
                if (lanes.isEmpty()) {
                    lanes = null;
                }
                return letter.event;
            }
            if (NEWEST.compareAndSet(this, null, IDLE)) {
                break;
            }
        }
        return null;
    }

    /** How many letters of this link wait. It is exact unless the actor is running. */
    int depth(int port) {
        int depth = 0;
        for (Letter letter = newest; letter != null && letter != IDLE; letter = letter.next) {
            depth += letter.port == port ? 1 : 0;
        }
        Lanes sorted = lanes;
        return sorted == null ? depth : depth + sorted.depth(port);
    }

    private boolean push(Letter letter) {
        Letter before;
        do {
            before = newest;
            letter.next = before == IDLE ? null : before;
        } while (!NEWEST.compareAndSet(this, before, letter));
        return before == IDLE;
    }

    private void sort(Letter stack) {
        Letter letter = reversed(stack);
        while (letter != null) {
            Letter newer = letter.next;
            letter.next = null;
            file(letter);
            letter = newer;
        }
    }

    private void file(Letter letter) {
        if (letter.port == Letter.URGENT) {
            if (urgent == null) {
                urgent = new ArrayDeque<>();
            }
            urgent.add(letter);
        } else if (letter.event == null) {
            paused = letter.port == Letter.PAUSE;
        } else {
            if (lanes == null) {
                lanes = new Lanes();
            }
            lanes.add(letter);
        }
    }

    private static @Nullable Letter reversed(Letter stack) {
        Letter reversed = null;
        Letter letter = stack;
        while (letter != null) {
            Letter older = letter.next;
            letter.next = reversed;
            reversed = letter;
            letter = older;
        }
        return reversed;
    }
}
