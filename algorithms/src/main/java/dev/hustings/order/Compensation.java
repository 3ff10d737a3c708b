package dev.hustings.order;

import java.time.Duration;
import org.pcollections.PMap;
import org.pcollections.TreePMap;

/**
 * Delay compensation, after section 2 of Pereira and Oliveira: a member delays each sender's packets so that the gaps
 * between them come out as the sequencer measured them. Only differences of local times are used. Immutable.
 *
 * @param delays by sender, in nanoseconds; at the sequencer, what each member has hinted
 * @param lastSender of the packet that was last delivered, or at the sequencer last ordered; -1 if none is known
 * @param lastDue when that packet was due for optimistic delivery
 */
record Compensation(int lastSender, long lastDue, PMap<Integer, Long> delays) {
    static final Compensation NONE = new Compensation(-1, 0, TreePMap.<Integer, Long>empty());

    /** Each error moves a delay by this fraction of itself. More would chase the jitter. */
    private static final int DAMPING = 20;

    /** A larger error comes from a retransmission or a pause, and says nothing of the network. */
    private static final long LARGEST_ERROR = Duration.ofMillis(250).toNanos();

    /** The sequencer's own delay holds up final delivery, for a whole tick of a coarse timer; a short one is not worth it. */
    private static final long LEAST_HINT = Duration.ofMillis(3).toNanos();

    long delayOf(int sender) {
        return delays.getOrDefault(sender, 0L);
    }

    /** How much sooner the sequencer's packets would have to come to need no delay here; the paper leaves this out. */
    long hint(int sequencer) {
        long hint = longest() - delayOf(sequencer);
        return hint < LEAST_HINT ? 0 : hint;
    }

    long longest() {
        long longest = 0;
        for (long delay : delays.values()) {
            longest = Math.max(longest, delay);
        }
        return longest;
    }

    Compensation hinted(int member, long hint) {
        return hint == delayOf(member) ? this : new Compensation(lastSender, lastDue, delays.plus(member, hint));
    }

    long gapBefore(long due) {
        return lastSender < 0 ? 0 : due - lastDue;
    }

    Compensation after(int sender, long due) {
        return new Compensation(sender, due, delays);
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
        return new Compensation(
                sender, due, delays.plus(late, delayOf(late) - cut).plus(early, delayOf(early) + step - cut));
    }
}
