package dev.hustings.replay;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.engine.StepRecorder;
import dev.hustings.engine.Stepper;
import dev.hustings.engine.Storage;
import dev.hustings.engine.Turn;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Text;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Port;
import dev.hustings.trace.Changes;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Values;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Takes recorded steps again, with the protocol's own code. Messages are never read from the record: each is one that
 * the protocol has just sent, picked out by its description. The record supplies only what the protocol does not
 * decide: the order of steps, the time, random choices and the fate of each send.
 */
final class Replayer<R extends Result> {
    private record Waiting(String subject, Event event) {}

    private final Referee<R> referee;
    private final Lineup lineup;
    private final ScriptedTurn turn;
    private final Object[] states;

    /** Only sends and outputs are compared, so states are described only if an observer wants them. */
    private final StepRecorder taken = new StepRecorder();

    /** What is in flight, by the receiver's position and port. */
    private final Map<Channel, Deque<Waiting>> inFlight = new HashMap<>();

    private final Map<Integer, Set<Timer>> timers = new HashMap<>();
    private Entry.Step script = new Entry.Step(0, 0, Entry.Cause.START, -1, "", List.of(), List.of(), List.of(), "");

    private int sends;
    private int choices;
    private long steps;
    private long latestNanos;

    Replayer(Setup<R> setup, Observer observer) {
        referee = new Referee<>(setup, observer);
        // The record says where the run ended.
        referee.setFaultsPending(true);
        lineup = setup.lineup();
        turn = new ScriptedTurn(referee);
        states = new Object[lineup.size()];
        Arrays.fill(states, Stepper.Dormant.ASLEEP);
    }

    /** Replays one entry, or refuses it if this protocol does not take that step. */
    void play(Entry entry) {
        if (!(entry instanceof Entry.Step step)) {
            referee.injected((Entry.Injected) entry);
            return;
        }
        steps++;
        int position = lineup.topology().requirePosition(step.position());
        Event event = eventOf(step);
        script = step;
        sends = 0;
        choices = 0;
        latestNanos = Math.max(latestNanos, step.nanos());
        states[position] = turn.take(position, states[position], event);
        List<Entry.Send> sent = taken.takeSends();
        List<String> made = taken.takeOutputs();
        // A judge that throws ends the run before its output is seen here.
        boolean judgeThrew = made.size() < step.outputs().size() && referee.isCutShort() && referee.isViolated();
        if (!sent.equals(step.sends()) || !(made.equals(step.outputs()) || judgeThrew)) {
            throw misfit(
                    sent.equals(step.sends())
                            ? firstDifference("output", step.outputs(), made)
                            : firstDifference("send", step.sends(), sent));
        }
    }

    long steps() {
        return steps;
    }

    boolean isViolated() {
        return referee.isViolated();
    }

    Outcome<R> finish(Ending ending) {
        Outcome<R> outcome = referee.outcome(ending, position -> states[position], Duration.ofNanos(latestNanos));
        if (outcome.status() == Status.STALLED
                && ending.leftovers().isEmpty()
                && !timers.values().stream().allMatch(Set::isEmpty)) {
            throw misfit("the run stalled after it, but now a timer is still armed");
        }
        return outcome.inVirtualTime();
    }

    private Event eventOf(Entry.Step step) {
        return switch (step.cause()) {
            case START -> Event.START;
            case CRASH -> Event.CRASH;
            case RESTART -> Event.RESTART;
            case RECEIVE, SEND_FAILED -> takeInFlight(step);
            case TIMER -> takeTimer(step);
            case SUSPICIONS ->
                new Event.Suspicions(Text.items(step.subject().replaceAll("[\\[\\]]", "")).stream()
                        .map(port -> Port.of(Text.count("a port", port, 0)))
                        .collect(Collectors.toSet()));
            case INPUT -> throw misfit("it is an input from the application, which a trace does not keep");
        };
    }

    private Event takeInFlight(Entry.Step step) {
        var lane = new Channel(step.position(), step.port());
        Deque<Waiting> queue = inFlight.get(lane);
        Iterator<Waiting> waiting = queue == null ? Collections.emptyIterator() : queue.iterator();
        while (waiting.hasNext()) {
            Waiting candidate = waiting.next();
            if (candidate.subject().equals(step.subject()) && Event.causeOf(candidate.event()) == step.cause()) {
                waiting.remove();
                if (requireNonNull(queue).isEmpty()) {
                    inFlight.remove(lane);
                }
                return candidate.event();
            }
        }
        throw misfit("no " + step.subject() + " is on its way to " + lineup.describe(step.position()));
    }

    private Event takeTimer(Entry.Step step) {
        Set<Timer> armed = timersOf(step.position());
        Timer timer = armed.stream()
                .filter(candidate -> Values.describe(candidate).equals(step.subject()))
                .findFirst()
                .orElseThrow(() -> misfit(lineup.describe(step.position()) + " has no timer " + step.subject()));
        armed.remove(timer);
        return new Event.TimerFired(timer);
    }

    private Set<Timer> timersOf(int position) {
        return timers.computeIfAbsent(position, unused -> new LinkedHashSet<>());
    }

    private BadInputException misfit(String why) {
        return new BadInputException("step " + steps + " does not fit "
                + referee.setup().network().algorithm().name() + " as it is now: " + why
                + "; the protocol has changed or the file was edited, so run its seed again for a new trace");
    }

    private static String firstDifference(String effect, List<?> recorded, List<?> made) {
        int index = Arrays.mismatch(recorded.toArray(), made.toArray());
        return "its " + effect + " " + (index + 1) + " was recorded as "
                + (index < recorded.size() ? recorded.get(index) : "nothing") + ", but is now "
                + (index < made.size() ? made.get(index) : "nothing");
    }

    private final class ScriptedTurn extends Turn {
        ScriptedTurn(Referee<R> referee) {
            super(referee, new Storage(referee.setup().lineup().size()));
        }

        @Override
        protected Fate transmit(int port, Object message) {
            Fate fate = asRecorded(port, message);
            taken.sent(port, message, fate);
            return fate;
        }

        private Fate asRecorded(int port, Object message) {
            if (sends >= script.sends().size()) {
                return Fate.PASSES;
            }
            Entry.Send send = script.sends().get(sends++);
            var fate = new Fate(
                    send.copies(),
                    send.failed(),
                    send.changes().isEmpty() ? null : Changes.apply(message, send.changes()));
            if (fate.failed()) {
                put(new Channel(position, port), send.message(), new Event.SendFailed(port, message));
            }
            Channel lane = topology.reverse(new Channel(position, port));
            for (int copy = 0; copy < fate.copies(); copy++) {
                put(lane, send.arrivesAs(), new Event.Arrival(lane.port(), fate.arriving(message)));
            }
            return fate;
        }

        private void put(Channel lane, String subject, Event event) {
            inFlight.computeIfAbsent(lane, unused -> new ArrayDeque<>(2)).add(new Waiting(subject, event));
        }

        @Override
        protected void arm(Timer timer, long delayNanos) {
            timersOf(position).add(timer);
        }

        @Override
        public void cancelTimer(Timer timer) {
            timersOf(position).remove(timer);
        }

        @Override
        protected void cancelAllTimers() {
            timersOf(position).clear();
        }

        @Override
        protected long clockNanos() {
            return script.nanos();
        }

        @Override
        protected int roll(int bound) {
            return choices < script.choices().size()
                    ? Math.floorMod(script.choices().get(choices++), bound)
                    : 0;
        }

        @Override
        protected void outputMade(Object output) {
            taken.output(output);
        }
    }
}
