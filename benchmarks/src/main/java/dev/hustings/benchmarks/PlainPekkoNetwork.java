package dev.hustings.benchmarks;

import dev.hustings.election.Leader;
import dev.hustings.engine.Event;
import dev.hustings.engine.Setup;
import dev.hustings.engine.Stable;
import dev.hustings.engine.Stepper;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Topology;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;

/**
 * An election on any topology, as one would run it on Pekko Typed: an actor for each processor, under one parent, wired
 * by message, with one {@code tell} for each send. The actors call the state machine that Hustings runs, so the two
 * sides differ in their runtime alone. Nothing here counts messages or judges the result.
 */
final class PlainPekkoNetwork extends AbstractBehavior<PlainPekkoNetwork.Message> {
    sealed interface Message {}

    private record Wire(List<ActorRef<Message>> neighbours) implements Message {}

    private record Start() implements Message {}

    private record Letter(int port, Object content) implements Message {}

    private final Machine machine;
    private List<ActorRef<Message>> neighbours = List.of();
    private Object state = Stepper.Dormant.ASLEEP;

    private PlainPekkoNetwork(ActorContext<Message> context, Setup<?> setup, int position, Consumer<Leader> onLeader) {
        super(context);
        this.machine = new Machine(setup, position, onLeader);
    }

    /** {@code onElected} is given the leader once every processor knows it. */
    static Behavior<Void> create(Setup<?> setup, Consumer<Long> onElected) {
        Topology topology = setup.lineup().topology();
        var uninformed = new AtomicInteger(topology.size());
        Consumer<Leader> onLeader = leader -> {
            if (uninformed.decrementAndGet() == 0) {
                onElected.accept(leader.id());
            }
        };
        return Behaviors.setup(parent -> {
            List<ActorRef<Message>> all = new ArrayList<>(topology.size());
            for (int next = 0; next < topology.size(); next++) {
                int position = next;
                all.add(parent.spawn(
                        Behaviors.<Message>setup(context -> new PlainPekkoNetwork(context, setup, position, onLeader)),
                        "p" + position));
            }
            for (int position = 0; position < all.size(); position++) {
                List<ActorRef<Message>> neighbours = new ArrayList<>(topology.degree(position));
                for (int port = 0; port < topology.degree(position); port++) {
                    neighbours.add(all.get(topology.neighbour(position, port)));
                }
                all.get(position).tell(new Wire(neighbours));
            }
            all.forEach(processor -> processor.tell(new Start()));
            return Behaviors.empty();
        });
    }

    @Override
    public Receive<Message> createReceive() {
        return newReceiveBuilder()
                .onMessage(Letter.class, letter -> handle(new Event.Arrival(letter.port(), letter.content())))
                .onMessage(Start.class, start -> handle(Event.START))
                .onMessage(Wire.class, wire -> {
                    neighbours = wire.neighbours();
                    return this;
                })
                .build();
    }

    private Behavior<Message> handle(Event event) {
        state = machine.next(state, event);
        return this;
    }

    /** Sends and outputs, which are all the effects that these elections have. */
    private final class Machine extends Stepper {
        private final Consumer<Leader> onLeader;

        Machine(Setup<?> setup, int position, Consumer<Leader> onLeader) {
            super(setup);
            this.position = position;
            this.onLeader = onLeader;
        }

        Object next(Object state, Event event) {
            return advance(state, event);
        }

        @Override
        protected void sendOn(int port, Object message) {
            neighbours.get(port).tell(new Letter(topology.arrivalPort(position, port), message));
        }

        @Override
        public void output(Object output) {
            onLeader.accept((Leader) output);
        }

        @Override
        protected Stable stable() {
            return Stable.FRESH;
        }

        @Override
        protected void keep(Stable stable) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected void arm(Timer timer, long delayNanos) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void cancelTimer(Timer timer) {
            throw new UnsupportedOperationException();
        }

        @Override
        protected void cancelAllTimers() {
            throw new UnsupportedOperationException();
        }

        @Override
        protected int draw(int bound) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Duration now() {
            throw new UnsupportedOperationException();
        }
    }
}
