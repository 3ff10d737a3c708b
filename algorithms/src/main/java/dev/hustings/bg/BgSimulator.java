package dev.hustings.bg;

import dev.hustings.bg.ExtendedAgreement.Rounds;
import dev.hustings.layers.IntSet;
import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import dev.hustings.values.ComputedList;
import dev.hustings.values.PersistentArray;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A simulator (Gafni 2009, section 3). It goes round the codes, and agrees with the other simulators on the next state
 * of each. It is a code itself, so simulations nest.
 *
 * <p>The latest states that any simulator has written are the simulated memory. So a proposal is computed from a
 * snapshot of that memory, and a simulated write takes effect when some simulator first writes the agreed state.
 *
 * @param codes how many processes it simulates
 */
record BgSimulator<J, I, S, O, R>(Code<I, S, O> code, int codes, Duty<J, I, O, R> duty, Agreement agreement)
        implements Code<J, Cell<J, S, R>, R> {

    @Override
    public Cell<J, S, R> start(int simulator, J input) {
        // The cursor is just before its own code, so that simulators set out on different ones.
        int cursor = Math.floorMod(simulator - 1, codes);
        List<Slot<S>> slots = PersistentArray.filled(codes, Slot.unstarted());
        return new Cell<>(simulator, input, cursor, slots, IntSet.EMPTY, Optional.empty());
    }

    @Override
    public Cell<J, S, R> next(Cell<J, S, R> me, View<Cell<J, S, R>> view) {
        return new Turn(me, view).take();
    }

    @Override
    public Optional<R> output(Cell<J, S, R> me) {
        return me.output();
    }

    @Override
    public boolean concerns(Cell<J, S, R> waiting, Cell<J, S, R> written) {
        return waiting.simulator() < audience(written);
    }

    @Override
    public int audience(Cell<J, S, R> written) {
        return duty.hasBystanders() && written.finished().isEmpty() ? codes : Integer.MAX_VALUE;
    }

    /** What a simulator makes of one snapshot. */
    private final class Turn {
        private final Cell<J, S, R> me;
        private final View<Cell<J, S, R>> view;
        private PersistentArray<Slot<S>> slots;
        private IntSet finished;
        private @Nullable View<S> memory;

        Turn(Cell<J, S, R> me, View<Cell<J, S, R>> view) {
            this.me = me;
            this.view = view;
            this.slots = PersistentArray.copyOf(me.slots());
            this.finished = me.finished();
            view.written().forEach(this::catchUpWith);
        }

        Cell<J, S, R> take() {
            int cursor = me.cursor();
            // A doorway is passed before all else, so that a crash blocks at most one code.
            if (slots.get(cursor).isInDoorway()) {
                return carryOn(cursor).orElseThrow();
            }
            // The paper looks at leaving only on finding an abort. But it is leaving that ends the aborts.
            PersistentArray<Slot<S>> agreed = slots;
            View<O> outputs = new View<>(new ComputedList<>(codes, j -> outputOf(agreed.get(j))));
            Optional<R> output = finished.isEmpty() ? Optional.empty() : duty.leaveWith(me.simulator(), outputs);
            if (output.isPresent()) {
                return new Cell<>(me.simulator(), me.input(), cursor, me.slots(), me.finished(), output);
            }
            View<J> inputs = view.part(cell -> Optional.of(cell.input()));
            if (!duty.works(me.simulator(), inputs, outputs)) {
                return me;
            }
            return carryOn(cursor).or(() -> goRound(inputs)).orElseGet(this::stuck);
        }

        private void catchUpWith(Cell<J, S, R> other) {
            if (other.simulator() != me.simulator()) {
                boolean winsTies = other.simulator() < me.simulator();
                slots = slots.merge(
                        PersistentArray.copyOf(other.slots()), (mine, theirs) -> mine.caughtUpWith(theirs, winsTies));
                finished = finished.union(other.finished());
            }
        }

        /** The move on the first code after the cursor that has one. */
        private Optional<Cell<J, S, R>> goRound(View<J> inputs) {
            for (int ahead = 1; ahead <= codes; ahead++) {
                int j = (me.cursor() + ahead) % codes;
                if (!finished.contains(j)) {
                    Optional<Cell<J, S, R>> moved =
                            slots.get(j).agreement().isPresent() ? carryOn(j) : propose(j, inputs);
                    if (moved.isPresent()) {
                        return moved;
                    }
                }
            }
            return Optional.empty();
        }

        /** A code has no move while it lacks an input, or while it waits: a step that changes nothing is left out. */
        private Optional<Cell<J, S, R>> propose(int j, View<J> inputs) {
            Optional<S> state = slots.get(j).state();
            Optional<S> next = state.isPresent()
                    ? Optional.of(code.next(state.get(), memory()))
                    : duty.inputFor(j, me.simulator(), inputs).map(input -> code.start(j, input));
            return next.equals(state) ? Optional.empty() : next.map(proposal -> moved(j, Rounds.proposing(proposal)));
        }

        /** The simulated memory. It takes O(n) to make, so it is made only for a code that reads it. */
        private View<S> memory() {
            if (memory == null) {
                memory = View.of(codes, j -> slots.get(j).state());
            }
            return memory;
        }

        /** The next move in this simulator's agreement on a code, unless it has none or that is stalled. */
        private Optional<Cell<J, S, R>> carryOn(int j) {
            Slot<S> mine = slots.get(j);
            return mine.agreement()
                    .flatMap(rounds -> agreement.step(rounds, view.part(cell -> {
                        Slot<S> theirs = cell.slots().get(j);
                        return theirs.step() == mine.step() ? theirs.agreement() : Optional.empty();
                    })))
                    .map(rounds -> moved(j, rounds));
        }

        /** No code has a move, so each agreement that is still open is stalled. It aborts them all, or else waits. */
        private Cell<J, S, R> stuck() {
            if (agreement == Agreement.PLAIN
                    || slots.stream().allMatch(slot -> slot.agreement().isEmpty())) {
                return me;
            }
            for (int j = 0; j < codes; j++) {
                Slot<S> slot = slots.get(j);
                if (slot.agreement().isPresent()) {
                    slots = slots.with(
                            j,
                            slot.with(ExtendedAgreement.abort(slot.agreement().get())));
                }
            }
            return at(me.cursor());
        }

        private Cell<J, S, R> moved(int j, Rounds<S> rounds) {
            Slot<S> slot = slots.get(j).with(rounds);
            slots = slots.with(j, slot);
            finished = outputOf(slot).isPresent() ? finished.with(j) : finished;
            return at(j);
        }

        private Optional<O> outputOf(Slot<S> slot) {
            return slot.state().flatMap(code::output);
        }

        private Cell<J, S, R> at(int cursor) {
            return new Cell<>(me.simulator(), me.input(), cursor, slots, finished, Optional.empty());
        }
    }
}
