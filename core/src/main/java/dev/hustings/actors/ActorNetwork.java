package dev.hustings.actors;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Ending;
import dev.hustings.engine.Event;
import dev.hustings.engine.Interference;
import dev.hustings.engine.Referee;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Storage;
import dev.hustings.engine.Wiring;
import dev.hustings.engine.Witness;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Result;
import dev.hustings.random.Dice;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.jspecify.annotations.Nullable;

/**
 * Internal: a network of processor actors, as seen by the actor that owns it: {@link Run}, or a fault supervisor. The processors
 * are that actor's descendants, and stop with it. Thread-safe.
 */
public final class ActorNetwork implements Wiring {
    /** A processor's actor, state and mailboxes, with room for messages in flight and for the collector. */
    private static final int HEAP_BYTES_EACH = 1300;

    private final Witness witness;
    private final Elsewhere elsewhere;

    /** By position; null for those that are elsewhere. */
    private final @Nullable Processor[] processors;

    private final Work work;
    private final Alarms alarms;
    private final Object lock = new Object();
    private final Map<Thread, ActorTurn> turns = new ConcurrentHashMap<>();
    private final Storage storage;
    private long startNanos = System.nanoTime();
    private volatile Interference interference = Interference.NONE;

    /**
     * Makes the mailboxes, so that faults can act before the first step. Call {@link #spawn} next.
     *
     * @param onRest runs, on any thread, each time the network comes to rest
     */
    public ActorNetwork(Witness witness, Runnable onRest) {
        this(witness, onRest, Elsewhere.NOWHERE);
    }

    /** One node's part of a network. It is at rest when nothing is left to do here. */
    public ActorNetwork(Witness witness, Runnable onRest, Elsewhere elsewhere) {
        Setup<?> setup = witness.setup();
        this.witness = witness;
        this.elsewhere = elsewhere;
        this.storage = new Storage(setup.lineup().size());
        this.processors = new Processor[setup.lineup().size()];
        Arrays.setAll(processors, position -> elsewhere.has(position) ? null : new Processor(this, position));
        this.work = new Work(Stream.of(processors).filter(Objects::nonNull).count(), onRest);
        this.alarms = new Alarms(this, setup.network().horizon());
        setup.lineup()
                .initiators()
                .filter(position -> processors[position] != null)
                .forEach(position -> post(position, Event.START));
    }

    /** Refuses a topology whose actors would not fit the heap. */
    public static void requireRoom(Topology topology) {
        requireRoom(topology, 1);
    }

    /** Refuses a topology if this node's share of its actors would not fit the heap. */
    public static void requireRoom(Topology topology, int nodes) {
        Setup.requireRoom(topology, HEAP_BYTES_EACH / nodes, "on actors");
    }

    /** Counts time from this reading of {@link System#nanoTime}. Call it before {@link #spawn}. */
    public void startClockAt(long originNanos) {
        startNanos = originNanos;
    }

    /** Spawns the processors as descendants of the calling actor, once. */
    public void spawn(ActorContext<?> owner, Interference faults) {
        interference = faults;
        new Nursery(Stream.of(processors).filter(Objects::nonNull).toList(), work).spawnAll(owner);
    }

    @Override
    public void post(int position, Event event) {
        Processor processor = processors[position];
        if (processor == null) {
            elsewhere.post(position, event);
        } else {
            wakeIf(processor.mailboxes.add(event), processor);
        }
    }

    @Override
    public void setPaused(int position, boolean paused) {
        Processor processor = processor(position);
        wakeIf(processor.mailboxes.setPaused(paused), processor);
    }

    @Override
    public long nanos() {
        return System.nanoTime() - startNanos;
    }

    /** How many messages of this channel wait in its receiver's mailbox. */
    public int depth(Channel channel) {
        Channel back = witness.setup().lineup().topology().reverse(channel);
        return processor(back.from()).mailboxes.depth(back.port());
    }

    /** Whether nothing is in flight and no timer is armed. Only the owner can change that, by posting. */
    public boolean isAtRest() {
        return work.isDone();
    }

    /** Takes no more steps and cancels all timers, so that the network soon comes to rest. */
    public void halt(String why) {
        witness.cutShort(why);
        alarms.cancelAll();
    }

    /** Judges the run. The network must be at rest. */
    public <R extends Result> Outcome<R> outcome(Referee<R> referee, Ending ending) {
        return referee.outcome(ending, this::state, Duration.ofNanos(nanos()));
    }

    /** The last state of a processor that is here. */
    public Object state(int position) {
        return processor(position).state;
    }

    /** Held around each step while a trace is recorded. Whoever changes faults holds it too. */
    public Object lock() {
        return lock;
    }

    Witness witness() {
        return witness;
    }

    Work work() {
        return work;
    }

    Alarms alarms() {
        return alarms;
    }

    Processor processor(int position) {
        return requireNonNull(processors[position]);
    }

    @Nullable
    Processor ifHere(int position) {
        return processors[position];
    }

    // Not a ThreadLocal: the host's threads outlive the network, and would keep it from being collected.
    ActorTurn turnOfThisThread() {
        ActorTurn turn = turns.get(Thread.currentThread());
        if (turn == null) {
            var dice = new Dice(
                    witness.setup().network().seed(), Thread.currentThread().getName() + firstHere());
            turn = new ActorTurn(this, storage, interference, dice);
            turns.put(Thread.currentThread(), turn);
        }
        return turn;
    }

    // Threads on different nodes have the same names, and must not roll the same numbers.
    private int firstHere() {
        return IntStream.range(0, processors.length)
                .filter(position -> processors[position] != null)
                .findFirst()
                .orElse(0);
    }

    private void wakeIf(boolean wasIdle, Processor processor) {
        if (wasIdle) {
            work.addOne();
            processor.wake();
        }
    }
}
