package dev.hustings.actors;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Stable;
import dev.hustings.engine.Wiring;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.pekko.actor.typed.javadsl.ActorContext;

/**
 * A network of processor actors, as seen by the actor that owns it: {@link Run}, or a fault supervisor. The processors
 * are that actor's descendants, and stop with it. Thread-safe.
 */
public final class ActorNetwork<R extends Result> implements Wiring {
    /** A processor's actor, state and mailboxes, with room for messages in flight and for the collector. */
    private static final int HEAP_BYTES_EACH = 1300;

    private final ActorContext<?> owner;
    private final Referee<R> referee;
    private final Processor[] processors;
    private final Work work;
    private final Alarms alarms;
    private final Object lock = new Object();
    private final Map<Thread, ActorTurn> turns = new ConcurrentHashMap<>();
    private final Map<Integer, Stable> storage = new ConcurrentHashMap<>();
    private final long startNanos = System.nanoTime();
    private volatile Interference interference = Interference.NONE;

    /**
     * Makes the mailboxes, so that faults can act before the first step. Call {@link #spawn} next.
     *
     * @param onRest runs, on any thread, each time the network comes to rest
     */
    public ActorNetwork(ActorContext<?> owner, Referee<R> referee, Runnable onRest) {
        Setup<R> setup = referee.setup();
        this.owner = owner;
        this.referee = referee;
        this.processors = new Processor[setup.lineup().size()];
        this.work = new Work(processors.length, onRest);
        this.alarms = new Alarms(this, owner.getSystem(), setup.network().horizon());
        Arrays.setAll(processors, position -> new Processor(this, position));
        setup.lineup().initiators().forEach(position -> post(position, Event.START));
    }

    /** Refuses a topology whose actors would not fit the heap. */
    public static void requireRoom(Topology topology) {
        Setup.requireRoom(topology, HEAP_BYTES_EACH, "on actors");
    }

    /** Spawns the processors. Only the owner may call this, once. */
    public void spawn(Interference faults) {
        interference = faults;
        Nursery.spawnAll(owner, processors);
    }

    @Override
    public void post(int position, Event event) {
        Processor processor = processors[position];
        wakeIf(processor.mailboxes.add(event), processor);
    }

    @Override
    public void setPaused(int position, boolean paused) {
        Processor processor = processors[position];
        wakeIf(processor.mailboxes.setPaused(paused), processor);
    }

    @Override
    public long nanos() {
        return System.nanoTime() - startNanos;
    }

    /** How many messages of this channel wait in its receiver's mailbox. */
    public int depth(Channel channel) {
        Channel back = referee.setup().lineup().topology().reverse(channel);
        return processors[back.from()].mailboxes.depth(back.port());
    }

    /** Whether nothing is in flight and no timer is armed. Only the owner can change that, by posting. */
    public boolean isAtRest() {
        return work.isDone();
    }

    /** Takes no more steps and cancels all timers, so that the network soon comes to rest. */
    public void halt(String why) {
        referee.cutShort(why);
        alarms.cancelAll();
    }

    /** Judges the run. The network must be at rest. */
    public Outcome<R> outcome(Ending ending) {
        return referee.outcome(ending, position -> processors[position].state, Duration.ofNanos(nanos()));
    }

    /** Held around each step while a trace is recorded. Whoever changes faults holds it too. */
    public Object lock() {
        return lock;
    }

    Referee<R> referee() {
        return referee;
    }

    Work work() {
        return work;
    }

    Alarms alarms() {
        return alarms;
    }

    Processor processor(int position) {
        return processors[position];
    }

    // Not a ThreadLocal: the host's threads outlive the network, and would keep it from being collected.
    ActorTurn turnOfThisThread() {
        ActorTurn turn = turns.get(Thread.currentThread());
        if (turn == null) {
            var dice = new Dice(
                    referee.setup().network().seed(), Thread.currentThread().getName());
            turn = new ActorTurn(this, storage, interference, dice);
            turns.put(Thread.currentThread(), turn);
        }
        return turn;
    }

    private void wakeIf(boolean wasIdle, Processor processor) {
        if (wasIdle) {
            work.addOne();
            processor.wake();
        }
    }
}
