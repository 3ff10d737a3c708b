package dev.hustings.benchmarks;

import static java.util.Objects.requireNonNull;

import io.jbotsim.core.Clock;
import io.jbotsim.core.ClockManager;
import io.jbotsim.core.Link;
import io.jbotsim.core.Message;
import io.jbotsim.core.Node;
import io.jbotsim.core.Topology;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chang-Roberts on JBotSim, with its clock stepped as fast as it will go. */
public final class JBotSimRing {
    private record Declare(long leader) {}

    private final Topology topology = new Topology();
    private final List<Processor> ring = new ArrayList<>();
    private long messages;
    private boolean elected;

    JBotSimRing(long[] ids) {
        topology.disableWireless();
        topology.setClockModel(SteppedClock.class);
        for (long id : ids) {
            var processor = new Processor(id, (ring.size() + 1) % ids.length);
            ring.add(processor);
            topology.addNode(processor);
        }
        ring.forEach(processor -> topology.addLink(new Link(processor, ring.get(processor.next))));
    }

    /** Returns the number of messages. */
    long elect() {
        topology.start();
        SteppedClock clock = requireNonNull(SteppedClock.latest);
        while (!elected) {
            clock.tick();
        }
        return messages;
    }

    private final class Processor extends Node {
        private final long own;
        private final int next;

        Processor(long own, int next) {
            this.own = own;
            this.next = next;
        }

        @Override
        public void onStart() {
            pass(own);
        }

        @Override
        public void onMessage(Message message) {
            if (message.getContent() instanceof Long claim && claim >= own) {
                pass(claim == own ? new Declare(own) : claim);
            } else if (message.getContent() instanceof Declare declare) {
                elected = declare.leader() == own;
                if (!elected) {
                    pass(declare);
                }
            }
        }

        private void pass(Object content) {
            messages++;
            send(ring.get(next), new Message(content));
        }
    }

    /** A clock with no thread and no sleep. JBotSim makes it by reflection, and does not hand it back. */
    public static final class SteppedClock extends Clock {
        private static @Nullable SteppedClock latest;

        public SteppedClock(ClockManager manager) {
            super(manager);
        }

        void tick() {
            manager.onClock();
        }

        @Override
        public void start() {
            latest = this;
        }

        @Override
        public int getTimeUnit() {
            return 0;
        }

        @Override
        public void setTimeUnit(int delay) {}

        @Override
        public boolean isRunning() {
            return true;
        }

        @Override
        public void pause() {}

        @Override
        public void resume() {}
    }
}
