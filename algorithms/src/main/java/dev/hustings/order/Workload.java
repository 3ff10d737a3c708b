package dev.hustings.order;

import dev.hustings.layers.Application;
import dev.hustings.layers.Seats;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import java.time.Duration;
import java.util.Arrays;

/**
 * Stands in for the application. Each incarnation of each member multicasts a number of payloads at random moments,
 * keeps within its credit, and supplies snapshots.
 *
 * @param size of a payload, in bytes
 * @param rate in payloads a second, of all members together
 */
record Workload(int messages, int size, int rate) implements Application<Workload.State, Notice, Notice> {
    /** The rate at which only credit holds a member back. */
    static final int FLAT_OUT = 0;

    private static final int QUANTILES = 4096;

    /**
     * @param ripe how many payloads' moments have come
     * @param nextMoment when the next one's does, in nanoseconds
     */
    record State(int ripe, int sent, long credit, long nextMoment) {}

    @Override
    public State start(Context<Notice> group) {
        if (messages == 0) {
            group.request(new Finish());
        }
        return messages == 0 || rate == FLAT_OUT
                ? new State(messages, 0, 0, 0)
                : timerFired(new State(0, 0, 0, group.effects().now().toNanos() + interval(group.effects())), group);
    }

    @Override
    public State on(State state, Notice notice, Context<Notice> group) {
        if (notice instanceof Notice.SnapshotWanted wanted) {
            group.request(new Snapshot(
                    wanted.checkpoint(), Payload.of(wanted.checkpoint().messages())));
        }
        return notice instanceof Notice.Room room
                ? multicast(new State(state.ripe, state.sent, state.credit + room.weight(), state.nextMoment), group)
                : state;
    }

    /** Moments are counted from each other and not from when the timer fired, so a late timer does not lower the rate. */
    @Override
    public State timerFired(State state, Context<Notice> group) {
        long now = group.effects().now().toNanos();
        int ripe = state.ripe;
        long nextMoment = state.nextMoment;
        while (ripe < messages && nextMoment <= now) {
            ripe++;
            nextMoment += interval(group.effects());
        }
        if (ripe < messages) {
            group.effects().setTimer(Cue.WORKLOAD, Duration.ofNanos(nextMoment - now));
        }
        return multicast(new State(ripe, state.sent, state.credit, nextMoment), group);
    }

    @Override
    public State input(State state, Input input, Context<Notice> group) {
        throw new IllegalArgumentException(
                "total-order runs its own workload; give inputs to TotalOrder.forApplications()");
    }

    /** Exponential, so that the payloads of all members are a Poisson process. */
    private long interval(Effects<?, Notice> effects) {
        double mean = 1e9 * Seats.of(effects.self()).size() / rate;
        return Math.round(-mean * StrictMath.log((effects.choose(QUANTILES) + 0.5) / QUANTILES));
    }

    private State multicast(State state, Context<Notice> group) {
        long cost = Payload.weightOf(size);
        int count = (int) Math.min(state.ripe - state.sent, state.credit / cost);
        if (count == 0) {
            return state;
        }
        var payloads = new Payload[count];
        Arrays.setAll(payloads, index -> payload(state.sent + index));
        group.request(Multicast.of(payloads));
        if (state.sent + count == messages) {
            group.request(new Finish());
        }
        return new State(state.ripe, state.sent + count, state.credit - count * cost, state.nextMoment);
    }

    private Payload payload(int number) {
        byte[] bytes = new byte[size];
        for (int i = 0; i < Math.min(size, Integer.BYTES); i++) {
            bytes[i] = (byte) (number >> (8 * i));
        }
        return new Payload(bytes);
    }
}
