package dev.hustings.actors;

import dev.hustings.engine.Event;
import dev.hustings.engine.Fate;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Storage;
import dev.hustings.engine.Turn;
import dev.hustings.engine.Witness;
import dev.hustings.protocol.Timer;
import dev.hustings.random.Dice;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Serves processors on one thread of the dispatcher, and carries out their effects. */
final class ActorTurn extends Turn {
    /** After this many steps a processor yields its thread. */
    private static final int STEPS_PER_ACTIVATION = 128;

    private final ActorNetwork network;
    private final Witness witness;
    private final Interference interference;
    private final boolean tracing;
    private final Dice dice;

    /** An idle processor that now has mail. Waking it last lets it take over this activation's unit of work. */
    private @Nullable Processor successor;

    ActorTurn(ActorNetwork network, Storage storage, Interference interference, Dice dice) {
        super(network.witness(), storage);
        this.network = network;
        this.witness = network.witness();
        this.interference = interference;
        this.tracing = witness.wantsTrace();
        this.dice = dice;
    }

    /** Takes steps for the processor until its mailboxes are empty or its share of the thread is used up. */
    void serve(Processor processor) {
        for (int steps = 0; steps < STEPS_PER_ACTIVATION; steps++) {
            if (!(tracing ? stepAlone(processor) : step(processor))) {
                retire();
                return;
            }
        }
        wakeSuccessor();
        processor.wake();
    }

    private boolean stepAlone(Processor processor) {
        synchronized (network.lock()) {
            return step(processor);
        }
    }

    private boolean step(Processor processor) {
        if (witness.isHalted()) {
            network.alarms().cancelAll();
            return false;
        }
        Event event = processor.mailboxes.poll();
        if (event == null) {
            return false;
        }
        if (!(event instanceof Event.TimerFired fired) || claim(processor, fired)) {
            processor.state = take(processor.position, processor.state, event);
        }
        return true;
    }

    /** Whether the timer is still armed, and not one that was cancelled or set again after it rang. */
    @SuppressWarnings("ReferenceEquality") // Equal events may come from different settings of one timer.
    private boolean claim(Processor processor, Event.TimerFired fired) {
        Map<Timer, Alarms.Alarm> timers = timersOf(processor);
        Alarms.Alarm alarm = timers.get(fired.timer());
        if (alarm == null || alarm.event() != fired) {
            return false;
        }
        timers.remove(fired.timer());
        return witness.allowsTimerAt(alarm.dueNanos());
    }

    private void retire() {
        Processor next = successor;
        successor = null;
        if (next == null) {
            network.work().finishOne();
        } else {
            next.wake();
        }
    }

    private void wakeSuccessor() {
        Processor next = successor;
        successor = null;
        if (next != null) {
            network.work().addOne();
            next.wake();
        }
    }

    @Override
    protected Fate transmit(int port, Object message) {
        if (interference.touches(position, port)) {
            return interference.carry(position, port, message);
        }
        int neighbour = topology.neighbour(position, port);
        Event arrival = arrivalOver(port, message);
        Processor receiver = network.ifHere(neighbour);
        if (receiver == null) {
            network.post(neighbour, arrival);
        } else if (receiver.mailboxes.add(arrival)) {
            wakeSuccessor();
            successor = receiver;
        }
        return Fate.PASSES;
    }

    @Override
    protected void arm(Timer timer, long delayNanos) {
        cancelTimer(timer);
        Alarms.Alarm alarm = network.alarms().set(position, new Event.TimerFired(timer), delayNanos);
        timersOf(network.processor(position)).put(timer, alarm);
    }

    @Override
    public void cancelTimer(Timer timer) {
        Alarms.Alarm alarm = timersOf(network.processor(position)).remove(timer);
        if (alarm != null) {
            alarm.cancel();
        }
    }

    @Override
    protected void cancelAllTimers() {
        Map<Timer, Alarms.Alarm> timers = timersOf(network.processor(position));
        timers.values().forEach(Alarms.Alarm::cancel);
        timers.clear();
    }

    @Override
    protected long clockNanos() {
        return network.nanos();
    }

    @Override
    protected int roll(int bound) {
        return dice.below(bound);
    }

    @Override
    protected void outputMade(Object output) {
        interference.output(position, output);
    }

    private static Map<Timer, Alarms.Alarm> timersOf(Processor processor) {
        if (processor.timers == null) {
            processor.timers = new HashMap<>();
        }
        return processor.timers;
    }
}
