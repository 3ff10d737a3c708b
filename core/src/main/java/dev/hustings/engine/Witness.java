package dev.hustings.engine;

import dev.hustings.input.BadInputException;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import java.util.function.Supplier;

/**
 * Internal: what the steps of a run are reported to, and what says when to take no more: the {@link Referee}, or its deputy on a
 * node that runs only some of the processors. Thread-safe.
 */
public interface Witness {
    Setup<?> setup();

    /** Where the steps count their messages. */
    Ledger ledger();

    /** Whether to {@link #record} each step. */
    boolean wantsTrace();

    /** Whether those steps need their states. */
    default boolean wantsStates() {
        return wantsTrace();
    }

    /** Whether the engine should take no more steps. */
    boolean isHalted();

    /** Gives the run up, unless it has halted already. */
    void cutShort(String why);

    /** Whether a timer that is due at this time may fire. If not, the run halts. */
    boolean allowsTimerAt(long nanos);

    void output(int position, Object output);

    void crashed(int position);

    void restarted(int position);

    void lostOn(Channel channel, Object message);

    void record(Entry entry);

    /** The protocol threw while it handled the event that {@code handling} describes. That ends the run. */
    void threw(int position, Supplier<String> handling, Throwable thrown);

    /** A fault turned out not to fit the message that it met. That ends the run, and is not the protocol's doing. */
    default void refused(BadInputException refusal) {
        cutShort(String.valueOf(refusal.getMessage()));
    }

    /** Holds the run to its bound and its horizon, and returns how many more sends a thread may make unaudited. */
    long audit();
}
