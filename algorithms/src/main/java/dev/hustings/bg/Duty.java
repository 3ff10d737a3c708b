package dev.hustings.bg;

import dev.hustings.memory.View;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * What tells the three uses of the simulator apart.
 *
 * @param <J> a simulator's input
 * @param <I> a code's input
 * @param <O> a code's output
 * @param <R> a simulator's output
 */
interface Duty<J, I, O, R> {
    /** The input that a simulator may propose for a code, given the simulators' inputs. */
    Optional<I> inputFor(int code, int simulator, View<J> inputs);

    /** The simulator's output, if these outputs of the codes let it leave. */
    Optional<R> leaveWith(int simulator, View<O> outputs);

    default boolean works(int simulator, View<J> inputs, View<O> outputs) {
        return true;
    }

    /** Whether a simulator that has no code of its own stands by until some code has an output. */
    default boolean hasBystanders() {
        return false;
    }

    /** Plain BG: any code may start with a simulator's own input, and any code's output will do. */
    record Colourless<I, O>() implements Duty<I, I, O, O> {
        @Override
        public Optional<I> inputFor(int code, int simulator, View<I> inputs) {
            return inputs.cell(simulator);
        }

        @Override
        public Optional<O> leaveWith(int simulator, View<O> outputs) {
            return outputs.written().stream().findFirst();
        }
    }

    /** Section 3.1: simulator i brings the inputs of code i and of some above it, and needs as many outputs. */
    record WaitFree<I, O>(int above) implements Duty<SortedMap<Integer, I>, I, O, SortedMap<Integer, O>> {
        @Override
        public Optional<I> inputFor(int code, int simulator, View<SortedMap<Integer, I>> inputs) {
            for (SortedMap<Integer, I> share : inputs.written()) {
                if (share.containsKey(code)) {
                    return Optional.of(share.get(code));
                }
            }
            return Optional.empty();
        }

        @Override
        public Optional<SortedMap<Integer, O>> leaveWith(int simulator, View<O> outputs) {
            // The paper's "stuck" asks for n - t codes above, and simulator t has only n - t - 1.
            return shareOf(simulator, above, outputs);
        }
    }

    /** Section 3.2: all processes simulate the t + 1 simulators of section 3.1, until one of those has their output. */
    record Resilient<I, O>(int above) implements Duty<I, SortedMap<Integer, I>, SortedMap<Integer, O>, O> {
        @Override
        public Optional<SortedMap<Integer, I>> inputFor(int code, int simulator, View<I> inputs) {
            // The paper waits for n + t - 1 inputs above, which never exist.
            return shareOf(code, above, inputs);
        }

        @Override
        public Optional<O> leaveWith(int simulator, View<SortedMap<Integer, O>> outputs) {
            return outputs.written().stream()
                    .map(share -> share.get(simulator))
                    .filter(Objects::nonNull)
                    .findFirst();
        }

        /** The simulators that are left must never outnumber the codes, so the others join only once one has ended. */
        @Override
        public boolean works(int simulator, View<I> inputs, View<SortedMap<Integer, O>> outputs) {
            return !outputs.written().isEmpty()
                    || endOfShare(simulator, above, inputs).isPresent();
        }

        @Override
        public boolean hasBystanders() {
            return true;
        }
    }

    /** The values of one process and of the next few above it that have one, if there are enough. */
    private static <T> Optional<SortedMap<Integer, T>> shareOf(int process, int above, View<T> values) {
        OptionalInt end = endOfShare(process, above, values);
        if (end.isEmpty()) {
            return Optional.empty();
        }
        SortedMap<Integer, T> share = new TreeMap<>();
        IntStream.range(process, end.getAsInt())
                .forEach(member -> values.cell(member).ifPresent(value -> share.put(member, value)));
        return Optional.of(Collections.unmodifiableSortedMap(share));
    }

    private static OptionalInt endOfShare(int process, int above, View<?> values) {
        if (values.cell(process).isEmpty()) {
            return OptionalInt.empty();
        }
        int end = process + 1;
        for (int found = 0; found < above; end++) {
            if (values.size() - end < above - found) {
                return OptionalInt.empty();
            }
            found += values.cell(end).isPresent() ? 1 : 0;
        }
        return OptionalInt.of(end);
    }
}
