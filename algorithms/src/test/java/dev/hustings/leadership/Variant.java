package dev.hustings.leadership;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.problem.Problem;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.LayerEffects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The real protocol with its effects tampered with. */
record Variant<S>(Protocol<S, Object, Object> inner, UnaryOperator<Effects<Object, Object>> tamper)
        implements Protocol<S, Object, Object> {
    /** Passes everything on, until a subclass overrides it. */
    static class Tap extends LayerEffects<Object, Object> {
        private final Effects<Object, Object> engine;

        Tap(Effects<Object, Object> engine) {
            super(engine);
            this.engine = engine;
        }

        @Override
        public void send(Port port, Object message) {
            engine.send(port, message);
        }

        @Override
        public void output(Object output) {
            engine.output(output);
        }
    }

    @SuppressWarnings("unchecked") // Engines erase a protocol's types in the same way.
    static Algorithm<Reigns> of(
            Algorithm<Reigns> real, Problem<?, Reigns> problem, UnaryOperator<Effects<Object, Object>> tamper) {
        return new Algorithm<>(
                real.name(),
                real.source(),
                problem,
                known -> problem,
                real.servers(),
                real.assumptions(),
                real.bound(),
                real.options(),
                real.settings(),
                real.checkSettings(),
                known -> new Variant<>(
                        (Protocol<Object, Object, Object>) real.protocol().apply(known), tamper));
    }

    static Algorithm<Reigns> of(Algorithm<Reigns> real, UnaryOperator<Effects<Object, Object>> tamper) {
        return of(real, real.problem(), tamper);
    }

    /** Its timers of this kind run for only a share of their time. */
    static Algorithm<Reigns> hurrying(Algorithm<Reigns> real, Predicate<Timer> kind, int percent) {
        return of(real, engine -> new Tap(engine) {
            @Override
            public void setTimer(Timer timer, Duration delay) {
                super.setTimer(
                        timer, kind.test(timer) ? delay.multipliedBy(percent).dividedBy(100) : delay);
            }
        });
    }

    @Override
    public S start(Self self, Effects<Object, Object> effects) {
        return inner.start(self, tamper.apply(effects));
    }

    @Override
    public S receive(S state, Port from, Object message, Effects<Object, Object> effects) {
        return inner.receive(state, from, message, tamper.apply(effects));
    }

    @Override
    public S timerFired(S state, Timer timer, Effects<Object, Object> effects) {
        return inner.timerFired(state, timer, tamper.apply(effects));
    }

    @Override
    public S input(S state, Input input, Effects<Object, Object> effects) {
        return inner.input(state, input, tamper.apply(effects));
    }

    @Override
    public boolean isFinished(S state) {
        return inner.isFinished(state);
    }
}
