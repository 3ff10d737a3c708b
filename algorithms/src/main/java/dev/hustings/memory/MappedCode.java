package dev.hustings.memory;

import java.util.Optional;
import java.util.function.Function;

/** A code whose outputs pass through a function. */
record MappedCode<I, S, O, R>(Code<I, S, O> code, Function<? super O, ? extends R> change) implements Code<I, S, R> {
    @Override
    public S start(int process, I input) {
        return code.start(process, input);
    }

    @Override
    public S next(S state, View<S> view) {
        return code.next(state, view);
    }

    @Override
    public boolean concerns(S waiting, S written) {
        return code.concerns(waiting, written);
    }

    @Override
    public int audience(S written) {
        return code.audience(written);
    }

    @Override
    public Optional<R> output(S state) {
        return code.output(state).map(change);
    }
}
