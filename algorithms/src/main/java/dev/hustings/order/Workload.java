package dev.hustings.order;

import dev.hustings.layers.Seats;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Set;

/**
 * Stands in for the application, inside the protocol so that a trace can replay it. Each incarnation of each member
 * multicasts a number of payloads at random moments, keeps within its credit, and supplies snapshots.
 */
final class Workload<S, M> implements Protocol<Workload.State<S>, M, Notice> {
    /** The rate at which only credit holds a member back. */
    static final int FLAT_OUT = 0;

    private static final int QUANTILES = 4096;

    /**
     * @param ripe how many payloads' moments have come
     * @param nextMoment when the next one's does, in nanoseconds
     */
    record State<S>(S member, int ripe, int sent, long credit, long nextMoment) {}

    private enum Moment implements Timer {
        MULTICAST
    }

    private final Protocol<S, M, Notice> group;
    private final int messages;
    private final int size;
    private final int rate;

    /** {@code rate} is in payloads a second, of all members together. */
    Workload(Protocol<S, M, Notice> group, int messages, int size, int rate) {
        this.group = group;
        this.messages = messages;
        this.size = size;
        this.rate = rate;
    }

    @Override
    public State<S> start(Self self, Effects<M, Notice> effects) {
        var step = new Step(effects);
        S member = group.start(self, step);
        if (messages == 0) {
            step.inputs.add(new Finish());
        } else if (rate == FLAT_OUT) {
            step.ripe = messages;
        } else {
            step.nextMoment = effects.now().toNanos() + step.interval();
            step.ripen();
        }
        return step.finish(member);
    }

    @Override
    public State<S> receive(State<S> state, Port from, M message, Effects<M, Notice> effects) {
        var step = new Step(state, effects);
        return step.finish(group.receive(state.member(), from, message, step));
    }

    @Override
    public State<S> timerFired(State<S> state, Timer timer, Effects<M, Notice> effects) {
        var step = new Step(state, effects);
        if (timer != Moment.MULTICAST) {
            return step.finish(group.timerFired(state.member(), timer, step));
        }
        step.ripen();
        return step.finish(state.member());
    }

    @Override
    public State<S> suspicionsChanged(State<S> state, Set<Port> suspected, Effects<M, Notice> effects) {
        var step = new Step(state, effects);
        return step.finish(group.suspicionsChanged(state.member(), suspected, step));
    }

    @Override
    public State<S> input(State<S> state, Input input, Effects<M, Notice> effects) {
        throw new IllegalArgumentException(
                "total-order runs its own workload; give inputs to TotalOrder.forApplications()");
    }

    private final class Step extends LayerEffects<M, Notice> {
        private final Effects<M, Notice> effects;
        private final Deque<Input> inputs = new ArrayDeque<>(2);
        private int ripe;
        private int sent;
        private long credit;
        private long nextMoment;

        Step(Effects<M, Notice> effects) {
            super(effects);
            this.effects = effects;
        }

        Step(State<S> state, Effects<M, Notice> effects) {
            this(effects);
            ripe = state.ripe();
            sent = state.sent();
            credit = state.credit();
            nextMoment = state.nextMoment();
        }

        @Override
        public void send(Port port, M message) {
            effects.send(port, message);
        }

        @Override
        public void output(Notice notice) {
            effects.output(notice);
            if (notice instanceof Notice.Room room) {
                credit += room.weight();
            } else if (notice instanceof Notice.SnapshotWanted wanted) {
                inputs.add(new Snapshot(
                        wanted.checkpoint(), Payload.of(wanted.checkpoint().messages())));
            }
        }

        // Moments are counted from each other and not from when the timer fired, so a late timer does not lower the
        // rate.
        void ripen() {
            long now = now().toNanos();
            while (ripe < messages && nextMoment <= now) {
                ripe++;
                nextMoment += interval();
            }
            if (ripe < messages) {
                setTimer(Moment.MULTICAST, Duration.ofNanos(nextMoment - now));
            }
        }

        /** Exponential, so that the payloads of all members are a Poisson process. */
        long interval() {
            double mean = 1e9 * Seats.of(self()).size() / rate;
            return Math.round(-mean * StrictMath.log((choose(QUANTILES) + 0.5) / QUANTILES));
        }

        State<S> finish(S stepped) {
            S member = stepped;
            for (compose(); !inputs.isEmpty(); compose()) {
                member = group.input(member, inputs.remove(), this);
            }
            return new State<>(member, ripe, sent, credit, nextMoment);
        }

        private void compose() {
            int count = (int) Math.min(ripe - sent, credit / Payload.weightOf(size));
            if (count == 0) {
                return;
            }
            var payloads = new Payload[count];
            Arrays.setAll(payloads, index -> payload(sent + index));
            inputs.add(Multicast.of(payloads));
            sent += count;
            credit -= (long) count * Payload.weightOf(size);
            if (sent == messages) {
                inputs.add(new Finish());
            }
        }

        private Payload payload(int number) {
            byte[] bytes = new byte[size];
            for (int i = 0; i < Math.min(size, Integer.BYTES); i++) {
                bytes[i] = (byte) (number >> (8 * i));
            }
            return new Payload(bytes);
        }
    }
}
