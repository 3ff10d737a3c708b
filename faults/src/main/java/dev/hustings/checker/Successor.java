package dev.hustings.checker;

import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Stable;
import dev.hustings.engine.StepRecorder;
import dev.hustings.engine.Stepper;
import dev.hustings.faults.Verb;
import dev.hustings.injection.Action;
import dev.hustings.injection.LinkState;
import dev.hustings.injection.LinkTable;
import dev.hustings.injection.Pending;
import dev.hustings.protocol.Heartbeat;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Channel;
import dev.hustings.trace.Entry;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds the state that follows from one step or one fault. What faults do comes from {@link LinkState} and
 * {@link Pending}, as on the other engines. One thread uses an instance.
 */
final class Successor {
    /** The state that is being built. */
    final int[] state;

    /** Answers the questions of chance that links ask, and random choices in a restart. */
    final Choices luck = new Choices();

    private final Model model;
    private final Deque<Stimulus> urgent = new ArrayDeque<>();
    private @Nullable List<Entry> log;

    Successor(Model model) {
        this.model = model;
        this.state = new int[model.width];
    }

    /** From now on, each state that is built is also told in {@code entries}. */
    void tellIn(List<Entry> entries) {
        log = entries;
    }

    void startFrom(int[] before) {
        System.arraycopy(before, 0, state, 0, state.length);
        if (log != null) {
            log.clear();
        }
    }

    /** Builds the state in which the run begins. */
    void begin() {
        startFrom(new int[model.width]);
        var silence =
                new History.Key(Map.of(), List.of(), !model.setup.problem().ignoresOutputOrder());
        state[Model.HISTORY] = model.histories.intern(silence).number;
        for (int position = 0; position < model.size; position++) {
            var asleep = new Local.Key(position, Stepper.Dormant.ASLEEP, Stable.FRESH, Map.of(), 0);
            state[Model.FIRST_LOCAL + position] = model.locals.intern(asleep).number;
        }
        Pending.Progress start = Pending.start(model.plan.faults());
        LinkTable links =
                LinkTable.healthy(model.topology, model.setup.assumptions().detectsFailedSends());
        setWeather(new Weather.Key(links, start.rest(), 0, Set.of(), List.of(), List.of(), List.of()));
        carryOut(start, 0);
        handleUrgent();
    }

    void step(Stimulus cause, Move move) {
        play(cause, move);
        handleUrgent();
    }

    /** Lets this much time pass on every timer. */
    void age(long nanos) {
        for (int position = 0; nanos > 0 && position < model.size; position++) {
            Local.Key key = model.local(state, position).key;
            Map<Timer, Long> timers = new HashMap<>(key.timers());
            timers.replaceAll((timer, left) -> Math.max(0, left - nanos));
            long clock = model.keepsTime ? key.clock() + nanos : 0;
            var aged = new Local.Key(position, key.state(), key.stable(), Map.copyOf(timers), clock);
            state[Model.FIRST_LOCAL + position] = model.locals.intern(aged).number;
        }
    }

    /** The next timed fault takes effect. */
    void tick() {
        Pending pending = weather().pending();
        carryOut(pending.tick(), pending.nextDueNanos());
        handleUrgent();
    }

    /** A reordered message rejoins its link. */
    void rejoin(Weather.Parcel stray) {
        Weather.Key now = weather();
        List<Weather.Parcel> strays = new ArrayList<>(now.strays());
        strays.remove(stray);
        setWeather(now.carrying(now.held(), strays));
        enter(stray, false);
    }

    /** Injected suspicions reach their processor. */
    void tell(Stimulus suspicions) {
        List<Stimulus> untold = new ArrayList<>(weather().untold());
        untold.remove(suspicions);
        setWeather(weather().owing(untold));
        urgent.add(suspicions);
        handleUrgent();
    }

    private void play(Stimulus cause, Move move) {
        StepRecorder recorder = log == null ? null : new StepRecorder();
        int logged = log == null ? 0 : log.size();
        state[Model.FIRST_LOCAL + cause.position] = move.next().number;
        List<Move.Act> acts = move.acts();
        for (int i = 0; i < acts.size(); i++) {
            if (acts.get(i) instanceof Move.Send send) {
                Fate fate = send(cause, send);
                if (model.countsMessages
                        && !fate.failed()
                        && !(send.message() instanceof Heartbeat)
                        && state[Model.MESSAGES] != Model.THREW) {
                    state[Model.MESSAGES]++;
                }
                if (recorder != null) {
                    recorder.sent(send.channel().port(), send.message(), fate);
                }
            } else if (acts.get(i) instanceof Move.Output output) {
                output(output);
                if (recorder != null) {
                    recorder.output(output.value());
                }
            }
        }
        if (move.threw()) {
            state[Model.MESSAGES] = Model.THREW;
        }
        if (log != null && recorder != null) {
            move.choices().forEach(recorder::chose);
            log.add(
                    logged,
                    recorder.finish(
                            move.next().key.clock(),
                            cause.position,
                            cause.event,
                            move.next().key.state()));
        }
    }

    private Fate send(Stimulus cause, Move.Send send) {
        if (model.weathers.get(state[Model.WEATHER]).healthy.get(send.slot())) {
            append(send.slot(), send.arrival());
            return Fate.PASSES;
        }
        Channel channel = send.channel();
        LinkState.Passage passage = weather().links().stateOf(channel).decide(send.message(), luck);
        Fate fate = passage.fate();
        if (fate.failed()) {
            Stimulus failure = model.stimulus(channel.from(), new Event.SendFailed(channel.port(), send.message()));
            cause.consequences.add(failure);
            append(model.slotOf(failure), failure);
            return fate;
        }
        for (int copy = 0; copy < fate.copies(); copy++) {
            Stimulus arrival = model.arrival(channel, fate.arriving(send.message()));
            cause.consequences.add(arrival);
            enter(new Weather.Parcel(channel, arrival), passage.strays());
        }
        Weather.Key now = weather();
        if (now.pending().countsMessages()) {
            carryOut(now.pending().sent(channel.from(), send.message(), now.clock()), now.clock());
        }
        return fate;
    }

    private void enter(Weather.Parcel parcel, boolean strays) {
        Weather.Key now = weather();
        boolean waits = now.strays().contains(parcel) || now.held().contains(parcel);
        if (waits && parcel.arrival().isRepeated) {
            return;
        }
        if (strays) {
            setWeather(now.carrying(now.held(), plus(now.strays(), parcel)));
        } else if (now.links().stateOf(parcel.channel()).held()) {
            setWeather(now.carrying(plus(now.held(), parcel), now.strays()));
        } else {
            append(model.slotOf(parcel.arrival()), parcel.arrival());
        }
    }

    private void output(Move.Output output) {
        state[Model.HISTORY] = model.after(model.histories.get(state[Model.HISTORY]), output).number;
        Weather.Key now = weather();
        if (!now.pending().counting().isEmpty()) {
            carryOut(now.pending().output(output.position(), output.value(), now.clock()), now.clock());
        }
    }

    private void carryOut(Pending.Progress progress, long clock) {
        Weather.Key now = weather();
        LinkTable links = now.links();
        Set<Integer> paused = new HashSet<>(now.paused());
        List<Weather.Parcel> held = new ArrayList<>(now.held());
        List<Stimulus> untold = new ArrayList<>(now.untold());
        for (Action action : progress.due()) {
            if (log != null) {
                log.add(action.entry(model.local(state, 0).key.clock(), model.setup.lineup()));
            }
            if (!action.verb().actsOnProcessor()) {
                LinkTable before = links;
                links = links.after(action);
                for (int position : links.changedMinds(before, action).toArray()) {
                    untold.add(suspicionsOf(position, links));
                }
                release(held, links);
            } else if (action.verb() == Verb.PAUSE) {
                paused.add(action.position());
            } else {
                paused.remove(action.position());
                action.event().ifPresent(event -> urgent.add(model.stimulus(action.position(), event)));
                if (action.verb() == Verb.RESTART
                        && !links.suspectsOf(action.position()).isEmpty()) {
                    untold.add(suspicionsOf(action.position(), links));
                }
            }
        }
        setWeather(new Weather.Key(links, progress.rest(), clock, paused, held, now.strays(), untold));
    }

    private Stimulus suspicionsOf(int position, LinkTable links) {
        return model.stimulus(position, new Event.Suspicions(links.suspectsOf(position)));
    }

    private void release(List<Weather.Parcel> held, LinkTable links) {
        for (Iterator<Weather.Parcel> parcels = held.iterator(); parcels.hasNext(); ) {
            Weather.Parcel parcel = parcels.next();
            if (!links.stateOf(parcel.channel()).held()) {
                append(model.slotOf(parcel.arrival()), parcel.arrival());
                parcels.remove();
            }
        }
    }

    private void handleUrgent() {
        while (!urgent.isEmpty()) {
            Stimulus event = urgent.remove();
            List<Move> moves = model.moves(model.local(state, event.position), event);
            play(event, moves.get(luck.choose(moves.size())));
        }
    }

    private void append(int slot, Stimulus stimulus) {
        Lane lane = model.lanes.get(state[slot]);
        if (lane.number == Lane.EMPTY || !stimulus.isRepeated || !holds(lane, stimulus)) {
            state[slot] = lane.with(stimulus).number;
        }
    }

    private static boolean holds(Lane lane, Stimulus stimulus) {
        for (Lane rest = lane; rest.number != Lane.EMPTY; rest = rest.withoutHead()) {
            if (rest.head().equals(stimulus)) {
                return true;
            }
        }
        return false;
    }

    private Weather.Key weather() {
        return model.weathers.get(state[Model.WEATHER]).key;
    }

    private void setWeather(Weather.Key key) {
        state[Model.WEATHER] = model.weathers.intern(key).number;
    }

    private static <T> List<T> plus(List<T> items, T last) {
        return Stream.concat(items.stream(), Stream.of(last)).toList();
    }
}
