package dev.hustings.engine;

import org.jspecify.annotations.Nullable;

/**
 * Internal: what a link does with one message, decided when it is sent.
 *
 * @param copies how many go on their way
 * @param failed whether the sender is told that the send failed
 * @param altered what goes on its way in place of the message, if that is something else
 */
public record Fate(int copies, boolean failed, @Nullable Object altered) {
    public static final Fate PASSES = new Fate(1, false, null);
    public static final Fate LOST = new Fate(0, false, null);
    public static final Fate FAILS = new Fate(0, true, null);

    /** What arrives when {@code message} meets this fate. */
    public Object arriving(Object message) {
        return altered == null ? message : altered;
    }
}
