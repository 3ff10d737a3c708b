package dev.hustings.protocol;

import java.time.Duration;

/**
 * The effects that a layer hands to the protocol it wraps. The layer decides what becomes of sends and outputs; all
 * else passes through.
 */
public abstract class LayerEffects<M, O> implements Effects<M, O> {
    private final Effects<?, ?> outer;

    protected LayerEffects(Effects<?, ?> outer) {
        this.outer = outer;
    }

    @Override
    public void setTimer(Timer timer, Duration delay) {
        outer.setTimer(timer, delay);
    }

    @Override
    public void cancelTimer(Timer timer) {
        outer.cancelTimer(timer);
    }

    @Override
    public int choose(int bound) {
        return outer.choose(bound);
    }

    @Override
    public void save(Object value) {
        outer.save(value);
    }

    @Override
    public Duration now() {
        return outer.now();
    }

    @Override
    public Self self() {
        return outer.self();
    }
}
