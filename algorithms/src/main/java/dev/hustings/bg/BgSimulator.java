package dev.hustings.bg;

import dev.hustings.bg.ExtendedAgreement.Rounds;
import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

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
        return new Cell<>(simulator, input, cursor, Collections.nCopies(codes, Slot.unstarted()), Optional.empty());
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
        boolean standsBy = duty.hasBystanders() && waiting.simulator() >= codes;
        return !standsBy
                || written.slots().stream()
                        .anyMatch(slot -> slot.state().flatMap(code::output).isPresent());
    }

    /** What a simulator makes of one snapshot. */
    private final class Turn {
        private final Cell<J, S, R> me;
        private final View<Cell<J, S, R>> view;
        private final List<Slot<S>> slots;

        Turn(Cell<J, S, R> me, View<Cell<J, S, R>> view) {
            this.me = me;
            this.view = view;
            this.slots = new ArrayList<>(me.slots());
            view.written().forEach(this::catchUpWith);
        }

        Cell<J, S, R> take() {
            int cursor = me.cursor();
            // A doorway is passed before all else, so that a crash blocks at most one code.
            if (slots.get(cursor).isInDoorway()) {
                return carryOn(cursor).orElseThrow();
            }
            // The paper looks at leaving only on finding an abort. But it is leaving that ends the aborts.
            View<O> outputs = View.of(codes, j -> slots.get(j).state().flatMap(code::output));
            Optional<R> output = duty.leaveWith(me.simulator(), outputs);
            if (output.isPresent()) {
                return new Cell<>(me.simulator(), me.input(), cursor, me.slots(), output);
            }
            View<J> inputs = view.part(cell -> Optional.of(cell.input()));
            if (!duty.works(me.simulator(), inputs, outputs)) {
                return me;
            }
            return carryOn(cursor).or(() -> goRound(inputs, outputs)).orElseGet(this::stuck);
        }

        private void catchUpWith(Cell<J, S, R> other) {
            if (other.simulator() == me.simulator()) {
                return;
            }
            for (int j = 0; j < codes; j++) {
                Slot<S> theirs = other.slots().get(j);
                if (theirs.step() > slots.get(j).step()) {
                    slots.set(j, theirs.withoutAgreement());
                }
            }
        }

        /** The move on the first code after the cursor that has one. */
        private Optional<Cell<J, S, R>> goRound(View<J> inputs, View<O> outputs) {
            View<S> memory = View.of(codes, j -> slots.get(j).state());
            for (int ahead = 1; ahead <= codes; ahead++) {
                int j = (me.cursor() + ahead) % codes;
                if (outputs.cell(j).isEmpty()) {
                    Optional<Cell<J, S, R>> moved =
                            slots.get(j).agreement().isPresent() ? carryOn(j) : propose(j, inputs, memory);
                    if (moved.isPresent()) {
                        return moved;
                    }
                }
            }
            return Optional.empty();
        }

        /** A code has no move while it lacks an input, or while it waits: a step that changes nothing is left out. */
        private Optional<Cell<J, S, R>> propose(int j, View<J> inputs, View<S> memory) {
            Optional<S> state = memory.cell(j);
            Optional<S> next = state.isPresent()
                    ? Optional.of(code.next(state.get(), memory))
                    : duty.inputFor(j, me.simulator(), inputs).map(input -> code.start(j, input));
            return next.equals(state) ? Optional.empty() : next.map(proposal -> moved(j, Rounds.proposing(proposal)));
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
            slots.replaceAll(slot -> slot.agreement()
                    .map(ExtendedAgreement::abort)
                    .map(slot::with)
                    .orElse(slot));
            return at(me.cursor());
        }

        private Cell<J, S, R> moved(int j, Rounds<S> rounds) {
            slots.set(j, slots.get(j).with(rounds));
            return at(j);
        }

        private Cell<J, S, R> at(int cursor) {
            return new Cell<>(me.simulator(), me.input(), cursor, List.copyOf(slots), Optional.empty());
        }
    }
}
