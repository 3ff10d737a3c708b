package dev.hustings.bg;

import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import java.util.Optional;

/**
 * A code for the first few processes, the leaders, which any number of others follow: each waits until some leader has
 * an output, and adopts it. If the leaders' code is wait-free, the whole survives one crash fewer than there are
 * leaders. Section 4.2 builds its 2-resilient task so; its "p4" is the first follower, process 3.
 */
public record Followers<I, S, O>(Code<I, S, O> code, int leaders) implements Code<I, Followers.Part<S, O>, O> {
    /** A leader has a state of the code, and a follower in the end has an output. */
    public record Part<S, O>(Optional<S> leading, Optional<O> adopted) {}

    @Override
    public Part<S, O> start(int process, I input) {
        return process < leaders ? leading(code.start(process, input)) : new Part<>(Optional.empty(), Optional.empty());
    }

    @Override
    public Part<S, O> next(Part<S, O> me, View<Part<S, O>> view) {
        View<S> lead = View.of(leaders, leader -> view.cell(leader).flatMap(Part::leading));
        return me.leading().isPresent()
                ? leading(code.next(me.leading().get(), lead))
                : new Part<>(
                        Optional.empty(),
                        lead.part(code::output).written().stream().findFirst());
    }

    @Override
    public Optional<O> output(Part<S, O> me) {
        return me.leading().isPresent() ? code.output(me.leading().get()) : me.adopted();
    }

    @Override
    public boolean concerns(Part<S, O> waiting, Part<S, O> written) {
        return written.leading()
                .filter(theirs -> waiting.leading()
                        .map(mine -> code.concerns(mine, theirs))
                        .orElseGet(() -> code.output(theirs).isPresent()))
                .isPresent();
    }

    @Override
    public int audience(Part<S, O> written) {
        return written.leading()
                .map(state -> code.output(state).isPresent() ? Integer.MAX_VALUE : leaders)
                .orElse(0);
    }

    private Part<S, O> leading(S state) {
        return new Part<>(Optional.of(state), Optional.empty());
    }
}
