package dev.hustings.actors;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/**
 * Spawns the processors, under one parent for each few dozen. Pekko keeps an actor's children in a persistent sorted
 * map, so one parent of a million is slow to fill and slow to stop.
 *
 * <p>The families form one line for each core, and each is spawned once the one before it has run. So an actor takes
 * its first steps while it is still in the cache, and finds in its mailboxes all that its elder neighbours have sent.
 */
final class Nursery {
    private static final int FAMILY_SIZE = 64;
    private static final List<String> CHILD_NAMES =
            IntStream.range(0, FAMILY_SIZE).mapToObj(Integer::toString).toList();
    private static final Props DISPATCHER = DispatcherSelector.fromConfig("hustings.dispatcher");

    private final int cores = Runtime.getRuntime().availableProcessors();
    private final List<Processor> processors;
    private final Work work;
    private final AtomicInteger unspawned;

    Nursery(List<Processor> processors, Work work) {
        this.processors = processors;
        this.work = work;
        this.unspawned = new AtomicInteger(processors.size());
    }

    void spawnAll(ActorContext<?> context) {
        int families = (processors.size() + FAMILY_SIZE - 1) / FAMILY_SIZE;
        int lineLength = FAMILY_SIZE * ((families + cores - 1) / cores);
        for (int first = 0; first < processors.size(); first += lineLength) {
            int end = Math.min(first + lineLength, processors.size());
            context.spawn(line(first, end), "processors-" + first, DISPATCHER).tell(Wake.UP);
        }
    }

    private Behavior<Wake> line(int first, int end) {
        return Behaviors.receive((context, wake) -> {
            int waveEnd = (int) Math.min(first + FAMILY_SIZE * familiesInNextWave(), end);
            unspawned.addAndGet(first - waveEnd);
            for (int from = first; from < waveEnd; from += FAMILY_SIZE) {
                int to = Math.min(from + FAMILY_SIZE, waveEnd);
                ActorRef<Wake> line = to == waveEnd && to < end ? context.getSelf() : null;
                context.spawn(family(processors.subList(from, to), line), "from-" + from, DISPATCHER);
            }
            return line(waveEnd, end);
        });
    }

    /**
     * A line waits its turn behind every processor that stays busy, so it spawns as many as it waited for. Otherwise
     * processors that poll would send a quadratic number of messages before the last had started.
     */
    long familiesInNextWave() {
        long busy = work.units() - unspawned.get();
        return Math.max(1, busy / cores / FAMILY_SIZE);
    }

    /** Its last member wakes the {@code line}, if there is one. */
    private static Behavior<Void> family(List<Processor> members, @Nullable ActorRef<Wake> line) {
        Behavior<Wake> member = Behaviors.setup(context -> {
            int child = Integer.parseInt(context.getSelf().path().name());
            if (line != null && child == members.size() - 1) {
                line.tell(Wake.UP);
            }
            return members.get(child).start(context);
        });
        return Behaviors.setup(context -> {
            CHILD_NAMES.subList(0, members.size()).forEach(name -> context.spawn(member, name, DISPATCHER));
            return Behaviors.empty();
        });
    }
}
