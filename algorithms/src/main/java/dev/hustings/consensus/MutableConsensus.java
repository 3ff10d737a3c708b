package dev.hustings.consensus;

import dev.hustings.decision.Stance;
import dev.hustings.layers.IntSet;
import dev.hustings.layers.Seats;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One {@link Instance} among all processors of a complete graph, in which each proposes its id. */
final class MutableConsensus implements Protocol<MutableConsensus.State, Ballot<Long>, Stance> {
    private static final int MOST_WATCHED = 16;

    record State(IntSet suspected, Instance<Long> instance) {}

    private enum Tick implements Timer {
        RETRANSMIT
    }

    private final List<Integer> everyone;
    private final IntFunction<Mutation> mutations;
    private final Duration tick;
    private final int lastRound;

    MutableConsensus(int size, IntFunction<Mutation> mutations, Duration tick, int lastRound) {
        this.everyone = IntStream.range(0, size).boxed().toList();
        this.mutations = mutations;
        this.tick = tick;
        this.lastRound = lastRound;
    }

    @Override
    public State start(Self self, Effects<Ballot<Long>, Stance> effects) {
        var step = new Step(IntSet.EMPTY, effects);
        Mutation mutation = mutations.apply(self.position());
        Optional<Ballot<Long>> saved = self.saved(Saved.class).map(Saved::ballot);
        if (saved.orElse(null) instanceof Ballot.Decide<Long> decide) {
            effects.output(new Stance.Recalled(decide.value()));
            return new State(IntSet.EMPTY, Instance.recover(everyone, self.position(), decide, mutation, step));
        }
        effects.output(new Stance.Proposed(self.id()));
        effects.setTimer(Tick.RETRANSMIT, tick);
        return step.leaving(
                saved.isPresent()
                        ? Instance.recover(everyone, self.position(), saved.get(), mutation, step)
                        : Instance.propose(everyone, self.position(), self.id(), mutation, step));
    }

    @Override
    public State receive(State me, Port from, Ballot<Long> ballot, Effects<Ballot<Long>, Stance> effects) {
        var step = new Step(me.suspected(), effects);
        return step.leaving(me.instance().receive(step.seats.position(from), ballot, step));
    }

    @Override
    public State timerFired(State me, Timer timer, Effects<Ballot<Long>, Stance> effects) {
        effects.setTimer(Tick.RETRANSMIT, tick);
        var step = new Step(me.suspected(), effects);
        return step.leaving(me.instance().tick(step));
    }

    @Override
    public State suspicionsChanged(State me, Set<Port> suspected, Effects<Ballot<Long>, Stance> effects) {
        var step = new Step(Seats.of(effects.self()).positions(suspected), effects);
        return step.leaving(me.instance().reconsider(step));
    }

    @Override
    public State input(State me, Input input, Effects<Ballot<Long>, Stance> effects) {
        return input instanceof Mutate mutate
                ? new State(me.suspected(), me.instance().mutate(mutate.mutation()))
                : me;
    }

    /** The coordinator; and, the more rounds have failed, the more of its successors, so that their timeouts overlap. */
    List<Port> watched(State me, Self self) {
        Instance<Long> instance = me.instance();
        if (instance.decision().isPresent()) {
            return List.of();
        }
        Seats seats = Seats.of(self);
        int round = instance.vote().round();
        int count = Math.min(Math.min(round + 1, lastRound - round), Math.min(MOST_WATCHED, seats.size()));
        List<Port> ports = new ArrayList<>(count);
        for (int ahead = 0; ahead < count && instance.coordinator(ahead) != seats.me(); ahead++) {
            ports.add(seats.port(instance.coordinator(ahead)));
        }
        return ports;
    }

    private record Saved(Ballot<Long> ballot) {}

    private final class Step implements Instance.Host<Long> {
        private final IntSet suspected;
        private final Effects<Ballot<Long>, Stance> effects;
        private final Seats seats;

        Step(IntSet suspected, Effects<Ballot<Long>, Stance> effects) {
            this.suspected = suspected;
            this.effects = effects;
            this.seats = Seats.of(effects.self());
        }

        @Override
        public void send(int member, Ballot<Long> ballot) {
            effects.send(seats.port(member), ballot);
        }

        @Override
        public void save(Ballot<Long> ballot) {
            effects.save(new Saved(ballot));
            if (ballot instanceof Ballot.Decide<Long>) {
                effects.output(new Stance.Decided(ballot.value()));
                effects.cancelTimer(Tick.RETRANSMIT);
            }
        }

        @Override
        public boolean suspects(int member) {
            return suspected.contains(member);
        }

        @Override
        public int choose(int bound) {
            return effects.choose(bound);
        }

        @Override
        public int lastRound() {
            return lastRound;
        }

        State leaving(Instance<Long> instance) {
            return new State(instance.decision().isPresent() ? IntSet.EMPTY : suspected, instance);
        }
    }
}
