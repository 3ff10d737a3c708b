package dev.hustings.engine;

import static java.util.Objects.requireNonNull;

import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.topology.Channel;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Internal: a {@link Stepper} whose steps are counted, judged and, if an observer wants them, recorded. */
public abstract class Turn extends Stepper {
    private static final long NOT_READ = Long.MIN_VALUE;

    private final Witness witness;
    private final Tally tally;
    private final Storage storage;
    private final @Nullable StepRecorder recorder;
    private long startedAt = NOT_READ;
    private long sendsUntilAudit;
    private Event current = Event.START;

    /** {@code storage} is shared by all the turns of a run. */
    protected Turn(Witness witness, Storage storage) {
        super(witness.setup());
        this.witness = witness;
        this.tally = witness.ledger().newTally();
        this.storage = storage;
        this.recorder = witness.wantsTrace() ? new StepRecorder(witness.wantsStates()) : null;
    }

    /** Hands the message to its link. */
    protected abstract Fate transmit(int port, Object message);

    /** The time since the run began. */
    protected abstract long clockNanos();

    /** Picks the number for {@link #choose}. */
    protected abstract int roll(int bound);

    /** Called after each output has been judged. */
    protected abstract void outputMade(Object output);

    /** What the neighbour on this port gets. A message that is passed on as it came needs no new event. */
    @SuppressWarnings("ReferenceEquality")
    protected final Event.Arrival arrivalOver(int port, Object message) {
        int arrivalPort = topology.arrivalPort(position, port);
        return current instanceof Event.Arrival same && same.message() == message && same.port() == arrivalPort
                ? same
                : new Event.Arrival(arrivalPort, message);
    }

    /** Takes one step and returns the next state. Whatever the protocol throws ends the run, and is not rethrown. */
    public final Object take(int processor, Object state, Event event) {
        position = processor;
        current = event;
        startedAt = NOT_READ;
        Object next = state;
        try {
            account(state, event);
            next = advance(state, event);
        } catch (Throwable thrown) {
            threw(event, thrown);
        }
        if (recorder != null) {
            try {
                witness.record(recorder.finish(startNanos(), processor, event, next));
            } catch (Throwable thrown) {
                threw(event, thrown);
            }
        }
        return next;
    }

    @Override
    protected final void sendOn(int port, Object message) {
        Fate fate;
        try {
            fate = transmit(port, message);
        } catch (BadInputException refusal) {
            witness.refused(refusal);
            fate = Fate.LOST;
        }
        if (recorder != null) {
            recorder.sent(port, message, fate);
        }
        if (tally.sent(position, message, fate) && fate.copies() == 0) {
            witness.lostOn(new Channel(position, port), message);
        }
        if (--sendsUntilAudit <= 0) {
            sendsUntilAudit = witness.audit();
        }
    }

    @Override
    public final void output(Object output) {
        requireNonNull(output, "an output");
        if (recorder != null) {
            recorder.output(output);
        }
        witness.output(position, output);
        outputMade(output);
    }

    @Override
    protected final int draw(int bound) {
        int choice = roll(bound);
        if (recorder != null) {
            recorder.chose(choice);
        }
        return choice;
    }

    @Override
    public final Duration now() {
        return Duration.ofNanos(startNanos());
    }

    @Override
    protected final Stable stable() {
        return storage.of(position);
    }

    @Override
    protected final void keep(Stable stable) {
        storage.keep(position, stable);
    }

    private void threw(Event event, Throwable thrown) {
        String cause = Names.of(Event.causeOf(event));
        try {
            witness.threw(position, () -> (cause + " " + Event.subjectOf(event)).strip(), thrown);
        } catch (Throwable again) {
            // A message's toString or an observer failed too. An actor that died of it would leave its run waiting.
            witness.threw(position, () -> cause, thrown);
        }
    }

    private long startNanos() {
        if (startedAt == NOT_READ) {
            startedAt = clockNanos();
        }
        return startedAt;
    }

    private void account(Object state, Event event) {
        if (event instanceof Event.Arrival arrival) {
            tally.arrived(position, arrival.message(), state == Dormant.CRASHED);
        } else if (event instanceof Event.Crash) {
            witness.crashed(position);
        } else if (event instanceof Event.Restart) {
            witness.restarted(position);
        }
    }
}
