package dev.hustings.simulator;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Observer;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Stepper;
import dev.hustings.engine.Storage;
import dev.hustings.engine.Turn;
import dev.hustings.engine.Wiring;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Injector;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Timer;
import dev.hustings.random.Dice;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One run in the simulator, which its caller drives step by step. Not thread-safe. */
public final class Simulation<R extends Result> {
    /** A processor's id, state and counters, with one message in flight. */
    private static final int HEAP_BYTES_EACH = 180;

    private final Topology topology;
    private final Referee<R> referee;
    private final Object[] states;
    private final Agenda agenda;
    private final VirtualTimers timers = new VirtualTimers();
    private final SimulatedTurn turn;
    private final Injector injector;

    /** Crashes and restarts, which go ahead of everything. */
    private final Deque<Delivery> urgent = new ArrayDeque<>();

    /** What reached processors while they were paused, and so goes ahead of what is still on their links. */
    private final Deque<Delivery> resumed = new ArrayDeque<>();

    private final Map<Integer, List<Delivery>> paused = new HashMap<>();
    private long now;
    private long stepStart;
    private long lastStepStart;

    /** Before this time only the agenda has anything to deliver. Whatever could change that resets it. */
    private long undisturbedUntil;

    /**
     * Sets the run up, without taking a step.
     *
     * @throws dev.hustings.input.BadInputException if the scenario cannot run as described
     */
    public Simulation(Scenario<R> scenario, Scheduler scheduler, Observer observer) {
        topology = scenario.network().layout();
        requireRoom(topology);
        Plan<R> plan = Plan.of(scenario);
        referee = new Referee<>(plan.setup(), observer);
        states = new Object[topology.size()];
        Arrays.fill(states, Stepper.Dormant.ASLEEP);
        agenda = Agenda.of(scheduler, topology, scenario.network().seed());
        turn = new SimulatedTurn(referee);
        plan.setup().lineup().initiators().forEach(position -> agenda.add(position, Event.START, 0));
        injector = new Injector(plan, referee, new SimulatedWiring());
    }

    /** Refuses a topology whose processors would not fit the heap. */
    public static void requireRoom(Topology topology) {
        Setup.requireRoom(topology, HEAP_BYTES_EACH, "in the simulator");
    }

    /** Lets one processor take one step. Returns false if none can: the network is at rest, or the run has halted. */
    public boolean step() {
        while (!referee.isHalted()) {
            long arrival = agenda.nextNanos(now);
            int position;
            Event event;
            if (arrival < undisturbedUntil) {
                now = arrival;
                Delivery delivery = agenda.remove();
                position = delivery.position;
                event = delivery.event;
            } else {
                Delivery delivery = nextAmidFaultsAndTimers();
                if (delivery == null) {
                    return false;
                }
                position = delivery.position;
                event = delivery.event;
            }
            if (deliver(position, event)) {
                return true;
            }
        }
        return false;
    }

    /** Takes steps until none can be taken. */
    public void settle() {
        boolean stepped = true;
        while (stepped) {
            stepped = step();
        }
    }

    /** Applies a fault now, or ends one. A run that has halted refuses it. */
    public void inject(Fault fault) {
        referee.requireRunning();
        undisturbedUntil = 0;
        injector.inject(fault);
    }

    /** Hands an input to the processor at this position. A run that has halted refuses it. */
    public void give(int position, Input input) {
        referee.requireRunning();
        agenda.add(topology.requirePosition(position), new Event.Given(input), now);
    }

    /** The account of all messages so far. */
    public Traffic traffic() {
        return referee.traffic(injector.ending().held());
    }

    /** Runs to the end, and judges the run. Call it once. */
    public Outcome<R> finish() {
        settle();
        return referee.outcome(injector.ending(), position -> states[position], Duration.ofNanos(lastStepStart))
                .inVirtualTime()
                .unlessRefused();
    }

    /** Returns false for a timer that is no longer armed. */
    private boolean deliver(int position, Event event) {
        if (event instanceof Event.TimerFired fired && !timers.claim(position, fired)) {
            return false;
        }
        stepStart = agenda.begin(position, event, now);
        lastStepStart = Math.max(lastStepStart, stepStart);
        Object state = states[position];
        Object next = turn.take(position, state, event);
        if (next != state) {
            states[position] = next;
        }
        now += agenda.stepNanos();
        return true;
    }

    private @Nullable Delivery nextAmidFaultsAndTimers() {
        undisturbedUntil = 0;
        while (urgent.isEmpty()) {
            long arrival = resumed.isEmpty() ? agenda.nextNanos(now) : now;
            long due = Math.min(timers.nextDueNanos(), injector.nextDueNanos());
            if (due > arrival) {
                now = arrival;
                undisturbedUntil = resumed.isEmpty() && paused.isEmpty() ? due : 0;
                Delivery delivery = resumed.isEmpty() ? agenda.remove() : resumed.remove();
                List<Delivery> waiting = paused.isEmpty() ? null : paused.get(delivery.position);
                if (waiting == null) {
                    return delivery;
                }
                waiting.add(new Delivery(delivery.position, delivery.event));
            } else if (due == Agenda.NEVER || !passTime(due)) {
                return null;
            }
        }
        return urgent.remove();
    }

    private boolean passTime(long due) {
        now = Math.max(now, due);
        if (injector.nextDueNanos() == due) {
            injector.advance();
        } else if (referee.allowsTimerAt(due)) {
            VirtualTimers.Alarm alarm = timers.ring();
            agenda.add(alarm.position(), alarm.event(), now);
        }
        return !referee.isHalted();
    }

    private final class SimulatedWiring implements Wiring {
        @Override
        public void post(int position, Event event) {
            if (event instanceof Event.Crash || event instanceof Event.Restart) {
                urgent.add(new Delivery(position, event));
            } else {
                agenda.add(position, event, now);
            }
        }

        @Override
        public void setPaused(int position, boolean pause) {
            if (pause) {
                paused.put(position, new ArrayList<>());
                return;
            }
            // They are older than any of this processor's that an earlier resumption left.
            List<Delivery> waiting = requireNonNull(paused.remove(position));
            for (int i = waiting.size() - 1; i >= 0; i--) {
                resumed.addFirst(waiting.get(i));
            }
        }

        @Override
        public long nanos() {
            return now;
        }
    }

    private final class SimulatedTurn extends Turn {
        private final Dice dice;

        SimulatedTurn(Referee<R> referee) {
            super(referee, new Storage(states.length));
            dice = new Dice(setup.network().seed(), "choices");
        }

        @Override
        protected Fate transmit(int port, Object message) {
            if (injector.touches(position, port)) {
                undisturbedUntil = 0;
                return injector.carry(position, port, message);
            }
            agenda.add(topology.neighbour(position, port), arrivalOver(port, message), now);
            return Fate.PASSES;
        }

        @Override
        protected void arm(Timer timer, long delayNanos) {
            undisturbedUntil = Math.min(undisturbedUntil, stepStart + delayNanos);
            timers.set(position, timer, stepStart + delayNanos);
        }

        @Override
        public void cancelTimer(Timer timer) {
            timers.cancel(position, timer);
        }

        @Override
        protected void cancelAllTimers() {
            timers.cancelAll(position);
        }

        @Override
        protected long clockNanos() {
            return stepStart;
        }

        @Override
        protected int roll(int bound) {
            return dice.below(bound);
        }

        @Override
        protected void outputMade(Object output) {
            if (injector.watchesOutputs()) {
                undisturbedUntil = 0;
                injector.output(position, output);
            }
        }
    }
}
