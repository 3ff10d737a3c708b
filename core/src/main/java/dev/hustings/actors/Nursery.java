package dev.hustings.actors;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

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

    private Nursery() {}

    static void spawnAll(ActorContext<?> context, List<Processor> processors) {
        int families = (processors.size() + FAMILY_SIZE - 1) / FAMILY_SIZE;
        int cores = Runtime.getRuntime().availableProcessors();
        int lineLength = FAMILY_SIZE * ((families + cores - 1) / cores);
        for (int first = 0; first < processors.size(); first += lineLength) {
            List<Processor> members = processors.subList(first, Math.min(first + lineLength, processors.size()));
            context.spawn(line(members, 0), "processors-" + first, DISPATCHER).tell(Wake.UP);
        }
    }

    private static Behavior<Wake> line(List<Processor> members, int first) {
        return Behaviors.receive((context, wake) -> {
            int end = Math.min(first + FAMILY_SIZE, members.size());
            if (first < end) {
                context.spawn(family(members.subList(first, end), context.getSelf()), "from-" + first, DISPATCHER);
            }
            return line(members, end);
        });
    }

    private static Behavior<Void> family(List<Processor> members, ActorRef<Wake> line) {
        Behavior<Wake> member = Behaviors.setup(context -> {
            int child = Integer.parseInt(context.getSelf().path().name());
            if (child == members.size() - 1) {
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
