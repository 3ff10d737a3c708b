package dev.hustings.actors;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Spawns the processors, under one parent for each few hundred. Pekko keeps an actor's children in a persistent sorted
 * map, so one parent of a million is slow to fill and slow to stop.
 */
final class Nursery {
    private static final int FAMILY_SIZE = 256;
    private static final List<String> CHILD_NAMES =
            IntStream.range(0, FAMILY_SIZE).mapToObj(Integer::toString).toList();
    private static final Props DISPATCHER = DispatcherSelector.fromConfig("hustings.dispatcher");

    private Nursery() {}

    static void spawnAll(ActorContext<?> context, Processor[] processors) {
        for (int first = 0; first < processors.length; first += FAMILY_SIZE) {
            context.spawn(family(processors, first), "processors-" + first, DISPATCHER);
        }
    }

    private static Behavior<Void> family(Processor[] processors, int first) {
        return Behaviors.setup(context -> {
            for (int position = first; position < Math.min(first + FAMILY_SIZE, processors.length); position++) {
                Processor processor = processors[position];
                processor.spawnedAs(context.spawn(processor, CHILD_NAMES.get(position - first), DISPATCHER));
            }
            return Behaviors.empty();
        });
    }
}
