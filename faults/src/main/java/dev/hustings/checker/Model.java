package dev.hustings.checker;

import dev.hustings.algorithm.Assumptions;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Stepper;
import dev.hustings.injection.Plan;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Values;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * One network under the checker. A global state is a vector of ints, each the number of an interned part: the history
 * of outputs, the condition of the faults, the message count, each processor, and each incoming link. Thread-safe.
 */
final class Model {
    static final int HISTORY = 0;
    static final int WEATHER = 1;

    /** The number of messages sent, if they are being counted; or {@link #THREW}. */
    static final int MESSAGES = 2;

    static final int FIRST_LOCAL = 3;
    static final int THREW = Integer.MAX_VALUE;

    final Plan<?> plan;
    final Setup<?> setup;
    final Topology topology;
    final int size;
    final int firstLaneSlot;
    final int width;
    final boolean trustsTimeouts;
    final boolean keepsTime;
    final boolean countsMessages;
    final Catalogue<Stimulus.Key, Stimulus> stimuli = new Catalogue<>(Stimulus::new);
    final Catalogue<Local.Key, Local> locals = new Catalogue<>(this::newLocal);
    final Catalogue<List<Stimulus>, Lane> lanes = new Catalogue<>(this::newLane);
    final Catalogue<History.Key, History> histories = new Catalogue<>(this::newHistory);
    final Catalogue<Weather.Key, Weather> weathers = new Catalogue<>((number, key) -> new Weather(number, key, this));
    volatile boolean clockWasRead;

    /** The lanes of position p have the slots from {@code laneSlots[p]} up to {@code laneSlots[p + 1]}. */
    final int[] laneSlots;

    /** By slot, the position that sends into the lane. */
    final int[] senders;

    private final List<Channel> incoming = new ArrayList<>();

    Model(Plan<?> plan, boolean countsMessages, boolean keepsTime) {
        this.plan = plan;
        this.setup = plan.setup();
        this.topology = setup.lineup().topology();
        this.size = topology.size();
        this.trustsTimeouts = setup.assumptions().timing() == Assumptions.Timing.TRUSTED_TIMEOUTS;
        this.keepsTime = keepsTime;
        this.countsMessages = countsMessages;
        this.firstLaneSlot = FIRST_LOCAL + size;
        this.laneSlots = new int[size + 1];
        // A unidirectional ring needs no lane against its direction, unless failed sends come back that way.
        boolean failuresReturn = setup.assumptions().detectsFailedSends()
                || plan.faults().stream()
                        .anyMatch(fault -> fault.manner().reports().orElse(false));
        for (int position = 0; position < size; position++) {
            laneSlots[position] = firstLaneSlot + incoming.size();
            for (int port = 0; port < topology.degree(position); port++) {
                Channel channel = topology.reverse(new Channel(position, port));
                if (failuresReturn || setup.assumptions().shape().sendsOn(channel.port())) {
                    incoming.add(channel);
                }
            }
        }
        this.width = firstLaneSlot + incoming.size();
        this.laneSlots[size] = width;
        this.senders = new int[width];
        Arrays.setAll(
                senders, slot -> slot < firstLaneSlot ? -1 : channelInto(slot).from());
        lanes.intern(List.of());
    }

    /** Whether the protocol has read a clock that this model does not keep, but that another could. */
    boolean needsTime() {
        return trustsTimeouts && clockWasRead;
    }

    Channel channelInto(int slot) {
        return incoming.get(slot - firstLaneSlot);
    }

    /** The slot of the lane that carries this arrival or failed send. */
    int slotOf(Stimulus stimulus) {
        return laneSlots[stimulus.position] + Event.portOf(stimulus.event);
    }

    Stimulus stimulus(int position, Event event) {
        return stimuli.intern(new Stimulus.Key(position, event));
    }

    Stimulus arrival(Channel channel, Object message) {
        Channel back = topology.reverse(channel);
        return stimulus(back.from(), new Event.Arrival(back.port(), message));
    }

    Local local(int[] state, int position) {
        return locals.get(state[FIRST_LOCAL + position]);
    }

    List<Move> moves(Local from, Stimulus cause) {
        List<Move> moves = from.moves.get(cause);
        if (moves == null) {
            moves = MoveFinder.find(this, from, cause);
            from.moves.put(cause, moves);
        }
        return moves;
    }

    History after(History history, Move.Output output) {
        History longer = history.longer.get(output);
        if (longer == null) {
            longer = histories.intern(history.key.with(output));
            history.longer.put(output, longer);
        }
        return longer;
    }

    /** Whether a safety property is broken in this state. Once one is, it stays broken. */
    boolean isViolated(int[] state) {
        return histories.get(state[HISTORY]).violated
                || state[MESSAGES] == THREW
                || state[MESSAGES] > setup.bound().orElse(THREW);
    }

    boolean meetsGoal(int[] state) {
        return histories.get(state[HISTORY]).meetsGoal(crashedIn(state));
    }

    boolean concludesBadly(int[] state) {
        return histories.get(state[HISTORY]).concludesBadly(crashedIn(state));
    }

    /**
     * Whether the explored states might contain a cycle. Going round one, each event that is used up must be caused
     * again, so there is none if no stimulus can lead back to itself.
     */
    boolean mayCycle() {
        int count = stimuli.size();
        int[] causes = new int[count];
        for (int number = 0; number < count; number++) {
            stimuli.get(number).consequences.forEach(effect -> causes[effect.number]++);
        }
        Deque<Stimulus> uncaused = new ArrayDeque<>();
        IntStream.range(0, count)
                .filter(number -> causes[number] == 0)
                .mapToObj(stimuli::get)
                .forEach(uncaused::add);
        int removed = 0;
        for (; !uncaused.isEmpty(); removed++) {
            for (Stimulus effect : uncaused.remove().consequences) {
                if (--causes[effect.number] == 0) {
                    uncaused.add(effect);
                }
            }
        }
        return removed < count;
    }

    private IntPredicate crashedIn(int[] state) {
        return position -> local(state, position).key.state() == Stepper.Dormant.CRASHED;
    }

    private Local newLocal(int number, Local.Key key) {
        int position = key.position();
        boolean asleep = key.state() == Stepper.Dormant.ASLEEP;
        boolean inert = !asleep
                && (key.state() == Stepper.Dormant.CRASHED || setup.protocol().isFinished(key.state()));
        Stimulus start = asleep && setup.lineup().isInitiator(position) ? stimulus(position, Event.START) : null;
        List<Stimulus> timers = key.timers().keySet().stream()
                .sorted(Comparator.comparing(Values::describe))
                .map(timer -> stimulus(position, new Event.TimerFired(timer)))
                .toList();
        return new Local(number, key, inert, start, timers);
    }

    private Lane newLane(int number, List<Stimulus> content) {
        return new Lane(number, content, lanes);
    }

    private History newHistory(int number, History.Key key) {
        return new History(number, key, setup);
    }
}
