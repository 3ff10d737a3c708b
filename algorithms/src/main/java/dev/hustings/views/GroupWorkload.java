package dev.hustings.views;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.layers.Application;
import dev.hustings.layers.FailureDetector;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.problem.Result;
import dev.hustings.protocol.Self;
import java.time.Duration;
import java.util.stream.LongStream;

/**
 * The seeded load of a run that no application drives. Each member joins if it has to, multicasts its messages at
 * random intervals, and sends two more in each later view, so that faults meet traffic whenever they strike.
 */
record GroupWorkload(Kind kind, int messages, int burst, Duration pace, int backlog)
        implements Application<GroupWorkload.State, GroupEvent, GroupEvent> {
    private static final int DEFAULT_MESSAGES = 20;
    private static final int MESSAGES_PER_VIEW = 2;
    private static final int CHORES = 2;
    private static final int TURNS_PER_CHORE = 12;

    enum Kind {
        STEADY,
        /** The last member also requests one flush. Nothing is random, so the checker has only schedules to try. */
        FLUSH,
        /** Members also request flushes, leave and join. */
        CHURN,
        NONE
    }

    enum Phase {
        OUTSIDE,
        JOINING,
        ACTIVE,
        FLUSHING,
        LEAVING
    }

    /**
     * @param left messages still to multicast
     * @param unsent messages in the member's backlog
     * @param chores flushes and leaves that may still be requested
     */
    record State(Phase phase, long left, int unsent, int chores, boolean blocked, boolean armed) {
        State in(Phase next) {
            return new State(next, left, unsent, chores, blocked, armed);
        }

        State counting(long moreLeft, int moreUnsent) {
            return new State(phase, left + moreLeft, unsent + moreUnsent, chores, blocked, armed);
        }

        State with(boolean nowBlocked, boolean nowArmed) {
            return new State(phase, left, unsent, chores, nowBlocked, nowArmed);
        }
    }

    static <O, R extends Result> Algorithm.Builder<O, R> declare(Algorithm.Builder<O, R> algorithm) {
        return algorithm
                .option(
                        "workload",
                        "steady (default); flush: with one flush; churn: with flushes, leaves and joins; none")
                .option(
                        "messages",
                        "how many the workload multicasts from each member (default: " + DEFAULT_MESSAGES + ")")
                .option("burst", "how many of them at a time (default: 1)")
                .option("pace", "the mean time between bursts (default: a quarter of a tick)")
                .whenChecked("workload", "flush")
                .whenChecked("messages", 1);
    }

    static GroupWorkload from(Knowledge known, GroupSettings settings) {
        var workload = new GroupWorkload(
                Names.find("workload", known.text("workload").orElse("steady"), Kind.class),
                known.count("messages", 0, DEFAULT_MESSAGES),
                known.count("burst", 1, 1),
                known.time("pace", FailureDetector.Timeouts.from(known).period().dividedBy(4)),
                settings.backlog());
        if (workload.kind != Kind.NONE && settings.maxPayload() < Long.BYTES) {
            throw new BadInputException("the workload's messages are 8 bytes, so max-payload must be at least 8");
        }
        return workload;
    }

    @Override
    public State start(Context<GroupEvent> group) {
        Self self = group.effects().self();
        int chores = kind == Kind.CHURN
                ? CHORES
                : kind == Kind.FLUSH && self.position() == self.ports().size() ? 1 : 0;
        return new State(Phase.OUTSIDE, messages, 0, chores, false, false);
    }

    @Override
    public State on(State state, GroupEvent event, Context<GroupEvent> group) {
        State next = state;
        if (event instanceof GroupEvent.Installed) {
            boolean greets = messages > 0 && kind != Kind.FLUSH && state.phase != Phase.OUTSIDE;
            next = state.in(state.phase == Phase.LEAVING ? Phase.LEAVING : Phase.ACTIVE)
                    .counting(greets ? Math.max(0, MESSAGES_PER_VIEW - state.left) : 0, 0);
        } else if (event instanceof GroupEvent.Sent sent) {
            next = state.counting(0, -Math.min(sent.count(), state.unsent));
        } else if (event instanceof GroupEvent.Joining) {
            next = state.in(Phase.JOINING);
        } else if (event instanceof GroupEvent.Left) {
            next = state.in(Phase.OUTSIDE);
        } else if (event instanceof GroupEvent.Blocked || event instanceof GroupEvent.Resumed) {
            next = state.with(event instanceof GroupEvent.Blocked, state.armed);
        }
        return arm(next, group);
    }

    @Override
    public State timerFired(State before, Context<GroupEvent> group) {
        State state = before.with(before.blocked, false);
        boolean finished = state.phase == Phase.ACTIVE && state.left == 0 && state.unsent == 0;
        if (state.blocked || state.phase == Phase.JOINING) {
            group.effects().output(new GroupEvent.Idle());
        } else if (state.phase == Phase.OUTSIDE) {
            group.request(GroupRequest.JOIN);
        } else if (state.phase == Phase.ACTIVE && isTimeForChore(state, group)) {
            boolean leaves = kind == Kind.CHURN && group.effects().choose(2) == 0;
            group.request(leaves ? GroupRequest.LEAVE : GroupRequest.FLUSH);
            Phase phase = leaves ? Phase.LEAVING : Phase.FLUSHING;
            return new State(phase, state.left, state.unsent, state.chores - 1, false, false);
        } else if (finished) {
            group.effects().output(new GroupEvent.Idle());
        } else if (state.phase != Phase.LEAVING && state.left > 0 && state.unsent < backlog) {
            int count = (int) Math.min(state.left, Math.min(burst, backlog - state.unsent));
            group.request(new Multicast(LongStream.range(0, count)
                    .mapToObj(i -> Payload.of(state.left - i))
                    .toList()));
            return arm(state.counting(-count, count), group);
        }
        return state;
    }

    private boolean isTimeForChore(State state, Context<GroupEvent> group) {
        return state.chores > 0
                && (kind == Kind.FLUSH ? state.left == 0 : group.effects().choose(TURNS_PER_CHORE) == 0);
    }

    private State arm(State state, Context<GroupEvent> group) {
        if (!state.armed) {
            int eighths = kind == Kind.FLUSH ? 8 : group.effects().choose(17);
            group.effects().setTimer(Cue.WORKLOAD, Duration.ofNanos(pace.toNanos() / 8 * eighths));
        }
        return state.armed ? state : state.with(state.blocked, true);
    }
}
