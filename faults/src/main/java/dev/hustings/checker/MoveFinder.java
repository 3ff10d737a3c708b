package dev.hustings.checker;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Event;
import dev.hustings.engine.Stable;
import dev.hustings.engine.Stepper;
import dev.hustings.input.BadInputException;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Values;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs the protocol to find the moves of one processor for one event. */
final class MoveFinder extends Stepper {
    private final Model model;
    private final Choices choices = new Choices();
    private final List<Move.Act> acts = new ArrayList<>();
    private final Map<Timer, Long> timers = new HashMap<>();
    private final List<Stimulus> consequences = new ArrayList<>();
    private final Stimulus cause;
    private Stable stable = Stable.FRESH;
    private long clock;

    private MoveFinder(Model model, Stimulus cause) {
        super(model.setup);
        this.model = model;
        this.cause = cause;
        this.position = cause.position;
    }

    /** One move for each sequence of random choices. */
    static List<Move> find(Model model, Local from, Stimulus cause) {
        var finder = new MoveFinder(model, cause);
        List<Move> moves = new ArrayList<>();
        do {
            moves.add(finder.move(from));
        } while (finder.choices.next());
        return List.copyOf(moves);
    }

    private Move move(Local from) {
        acts.clear();
        consequences.clear();
        timers.clear();
        timers.putAll(from.key.timers());
        stable = from.key.stable();
        clock = from.key.clock();
        if (cause.event instanceof Event.TimerFired fired) {
            timers.remove(fired.timer());
        }
        int hashBefore = from.key.state().hashCode();
        Object state;
        try {
            state = advance(from.key.state(), cause.event);
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (Throwable thrown) {
            // Replaying the counterexample throws it again, and reports it.
            return new Move(from, List.copyOf(acts), choices.made(), true);
        }
        if (from.key.state().hashCode() != hashBefore) {
            throw new BadInputException(setup.network().algorithm().name() + " changed its state in place, to "
                    + Values.describe(from.key.state()) + "; a step must return a new value");
        }
        // A step that wakes a processor or makes an output cannot be undone, so it lies on no cycle.
        if (from.key.state() != Dormant.ASLEEP && acts.stream().noneMatch(Move.Output.class::isInstance)) {
            cause.consequences.addAll(consequences);
        }
        Local next = model.locals.intern(new Local.Key(position, state, stable, Map.copyOf(timers), clock));
        return new Move(next, List.copyOf(acts), choices.made(), false);
    }

    @Override
    protected void sendOn(int port, Object message) {
        var channel = new Channel(position, port);
        Stimulus arrival = model.arrival(channel, message);
        consequences.add(arrival);
        acts.add(new Move.Send(channel, message, arrival, model.slotOf(arrival)));
    }

    @Override
    public void output(Object output) {
        acts.add(new Move.Output(position, requireNonNull(output, "an output")));
    }

    @Override
    protected void arm(Timer timer, long delayNanos) {
        consequences.add(model.stimulus(position, new Event.TimerFired(timer)));
        timers.put(timer, model.trustsTimeouts ? delayNanos : 0);
    }

    @Override
    public void cancelTimer(Timer timer) {
        timers.remove(timer);
    }

    @Override
    protected void cancelAllTimers() {
        timers.clear();
    }

    @Override
    protected int draw(int bound) {
        return choices.choose(bound);
    }

    @Override
    public Duration now() {
        if (!model.keepsTime) {
            model.clockWasRead = true;
        }
        return Duration.ofNanos(clock);
    }

    @Override
    protected Stable stable() {
        return stable;
    }

    @Override
    protected void keep(Stable changed) {
        stable = changed;
    }
}
