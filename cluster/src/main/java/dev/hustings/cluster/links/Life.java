package dev.hustings.cluster.links;

/**
 * Internal: one start of a member, as its store knows it.
 *
 * @param store drawn when the store was first written
 * @param count how often the member has started with that store, from 1
 * @param changes how often its protocol has changed what the store holds
 */
public record Life(long store, int count, long changes) {
    /** Of a member that does not say, or that has not been met. */
    static final Life UNTOLD = new Life(0, 0, 0);

    /** Whether a member that was once in the {@code earlier} life can be in this one, having forgotten nothing. */
    boolean mayFollow(Life earlier) {
        return earlier.equals(UNTOLD)
                || (store == earlier.store && count > earlier.count && changes >= earlier.changes);
    }
}
