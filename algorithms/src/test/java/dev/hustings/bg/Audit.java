package dev.hustings.bg;

import dev.hustings.memory.Code;
import dev.hustings.memory.Program;
import dev.hustings.memory.View;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Watches every state of the simulators in one simulated run, and finds what would make the simulation unfaithful. */
final class Audit {
    /** A code's state, with the step of every code in the snapshot that led to it. */
    record Noted<S>(S state, int step, List<Integer> seen) {}

    final Set<String> faults = new TreeSet<>();
    boolean aborted;
    int mostRounds;

    private final Map<List<Integer>, Object> agreed = new HashMap<>();
    private final List<List<Integer>> snapshots = new ArrayList<>();

    /** The same code, noting each snapshot in its state. */
    static <I, S, O> Code<I, Noted<S>, O> noting(Code<I, S, O> code) {
        return new Code<>() {
            @Override
            public Noted<S> start(int process, I input) {
                return new Noted<>(code.start(process, input), 1, List.of());
            }

            @Override
            public Noted<S> next(Noted<S> me, View<Noted<S>> view) {
                S next = code.next(me.state(), view.part(other -> Optional.of(other.state())));
                List<Integer> seen = view.cells().stream()
                        .map(cell -> cell.map(Noted::step).orElse(0))
                        .toList();
                return next.equals(me.state()) ? me : new Noted<>(next, me.step() + 1, seen);
            }

            @Override
            public Optional<O> output(Noted<S> me) {
                return code.output(me.state());
            }
        };
    }

    static <I, O> Program<I, O> noting(Program<I, O> program) {
        return new Program<>(noting(program.code()), program.inputs(), program.t(), program.task());
    }

    /** The same simulation of a {@link #noting} code, under this audit. */
    <I, O> Program<I, O> watching(Program<I, O> simulation) {
        return new Program<>(watching(simulation.code()), simulation.inputs(), simulation.t(), simulation.task());
    }

    private <I, S, O> Code<I, S, O> watching(Code<I, S, O> simulator) {
        return new Code<>() {
            @Override
            public S start(int process, I input) {
                return simulator.start(process, input);
            }

            @Override
            public S next(S state, View<S> view) {
                S next = simulator.next(state, view);
                Object own = next instanceof Followers.Part<?, ?> part
                        ? part.leading().orElse(null)
                        : next;
                if (own instanceof Cell<?, ?, ?> cell) {
                    examine(cell);
                }
                return next;
            }

            @Override
            public Optional<O> output(S state) {
                return simulator.output(state);
            }

            @Override
            public boolean concerns(S waiting, S written) {
                return simulator.concerns(waiting, written);
            }
        };
    }

    private void examine(Cell<?, ?, ?> cell) {
        require(cell.slots().stream().filter(Slot::isInDoorway).count() <= 1, "one doorway at a time");
        for (int code = 0; code < cell.slots().size(); code++) {
            Slot<?> slot = cell.slots().get(code);
            if (slot.agreement().isPresent()) {
                int rounds = slot.agreement().get().rounds().size();
                aborted |= slot.agreement().get().current().aborted();
                mostRounds = Math.max(mostRounds, rounds);
            }
            if (slot.state().isPresent()) {
                examine(code, slot.step(), (Noted<?>) slot.state().get());
            }
        }
    }

    private void examine(int code, int step, Noted<?> state) {
        Object earlier = agreed.putIfAbsent(List.of(code, step), state);
        require(state.step() == step && (earlier == null || earlier.equals(state)), "one state for each step");
        if (earlier == null && step > 1) {
            List<Integer> seen = state.seen();
            require(seen.get(code) == step - 1, "a snapshot shows one's own write");
            require(
                    snapshots.stream().allMatch(other -> contains(seen, other) || contains(other, seen)),
                    "containment");
            snapshots.add(seen);
        }
    }

    private static boolean contains(List<Integer> more, List<Integer> less) {
        return IntStream.range(0, more.size()).allMatch(code -> more.get(code) >= less.get(code));
    }

    private void require(boolean holds, String property) {
        if (!holds) {
            faults.add(property);
        }
    }
}
