package dev.hustings.order;

import dev.hustings.values.IntMap;
import java.time.Duration;
import java.util.Collections;

/**
 * Delay compensation, after section 2 of Pereira and Oliveira: a member delays each sender's packets so that the gaps
 * between them come out as the sequencer measured them. Only differences of local times are used. Immutable.
 *
 * @param delays by sender, in nanoseconds; at the sequencer, what each member has hinted
 * @param longest of the delays
 * @param lastSender of the packet that was last delivered, or at the sequencer last ordered; -1 if none is known
 * @param lastDue when that packet was due for optimistic delivery
 */
record Compensation(int lastSender, long lastDue, long longest, IntMap<Long> delays) {
    static final Compensation NONE = new Compensation(-1, 0, 0, IntMap.empty());

    /** Each error moves a delay by this fraction of itself. More would chase the jitter. */
    private static final int DAMPING = 20;

    /** A larger error comes from a retransmission or a pause, and says nothing of the network. */
    private static final long LARGEST_ERROR = Duration.ofMillis(250).toNanos();

    /** The sequencer's own delay holds up final delivery, for a whole tick of a coarse timer; a short one is not worth it. */
    private static final long LEAST_HINT = Duration.ofMillis(3).toNanos();

    long delayOf(int sender) {
        return delays.at(sender, 0L);
    }

    /** How much sooner the sequencer's packets would have to come to need no delay here; the paper leaves this out. */
    long hint(int sequencer) {
        long hint = longest - delayOf(sequencer);
        return hint < LEAST_HINT ? 0 : hint;
    }

    Compensation delaying(int member, long delay) {
        long was = delayOf(member);
        if (delay == was) {
            return this;
        }
        IntMap<Long> changed = delays.with(member, delay);
        long nowLongest = was == longest && delay < was ? Collections.max(changed.values()) : Math.max(longest, delay);
        return new Compensation(lastSender, lastDue, nowLongest, changed);
    }

    long gapBefore(long due) {
        return lastSender < 0 ? 0 : due - lastDue;
    }

    Compensation after(int sender, long due) {
        return new Compensation(sender, due, longest, delays);
    }

    /** The late sender's delay is cut if it can be; otherwise the early one's is raised. */
    Compensation learning(int sender, long due, long sequencersGap) {
        long error = sequencersGap - gapBefore(due);
        if (lastSender < 0 || lastSender == sender || error == 0 || Math.abs(error) > LARGEST_ERROR) {
            return after(sender, due);
        }
        int late = error > 0 ? lastSender : sender;
        int early = error > 0 ? sender : lastSender;
        long step = Math.abs(error) / DAMPING;
        long cut = Math.min(step, delayOf(late));
        return after(sender, due).delaying(early, delayOf(early) + step - cut).delaying(late, delayOf(late) - cut);
    }
}
