package dev.hustings.simulator;

import static java.util.Objects.requireNonNull;

import dev.hustings.engine.Observer;
import dev.hustings.engine.Setup;
import dev.hustings.faults.Scenario;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Summary;
import dev.hustings.problem.Result;
import dev.hustings.trace.Entry;
import dev.hustings.trace.Narration;
import java.util.Objects;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Runs scenarios on the calling thread, in virtual time. The scenario's seed fixes every step. */
public final class Simulator {
    private Simulator() {}

    public static <R extends Result> Outcome<R> run(Scenario<R> scenario) {
        return run(scenario, Scheduler.defaultFor(scenario.network().algorithm()));
    }

    public static <R extends Result> Outcome<R> run(Scenario<R> scenario, Scheduler scheduler) {
        return run(scenario, scheduler, Observer.NONE);
    }

    public static <R extends Result> Outcome<R> run(Scenario<R> scenario, Scheduler scheduler, Observer observer) {
        return new Simulation<>(scenario, scheduler, observer).finish();
    }

    /**
     * Runs the scenario twice, and finds the first step that differs. There is one only if the protocol is not
     * deterministic: it reads a clock, an unseeded random source or a variable that processors share.
     */
    public static Optional<Divergence> runTwice(Scenario<?> scenario, Scheduler scheduler) {
        var first = new LatestStep();
        var second = new LatestStep();
        Simulation<?> one = new Simulation<>(scenario, scheduler, first);
        Simulation<?> other = new Simulation<>(scenario, scheduler, second);
        for (long number = 1; ; number++) {
            String told = one.step() ? first.describe() : Divergence.NO_STEP;
            String retold = other.step() ? second.describe() : Divergence.NO_STEP;
            if (!told.equals(retold) || !Objects.equals(first.step, second.step)) {
                return Optional.of(new Divergence(number, told, retold));
            }
            if (told.equals(Divergence.NO_STEP)) {
                return Optional.empty();
            }
        }
    }

    /** The first step, counted from 1, in which two runs of one seed differ. */
    public record Divergence(long step, String first, String second) {
        private static final String NO_STEP = "the run has ended";

        @Override
        public String toString() {
            return new Summary("the protocol is not deterministic: two runs of one seed differ at step " + step)
                    .add("first", first)
                    .add("second", second)
                    .toString();
        }
    }

    private static final class LatestStep implements Observer {
        private @Nullable Narration narration;
        private Entry.@Nullable Step step;

        @Override
        public void started(Setup<?> setup, LongSupplier messages) {
            narration = new Narration(setup.lineup());
        }

        @Override
        public boolean wantsTrace() {
            return true;
        }

        @Override
        public void record(Entry entry) {
            if (entry instanceof Entry.Step taken) {
                step = taken;
            }
        }

        String describe() {
            return requireNonNull(narration).tell(requireNonNull(step)) + "; is now " + step.state();
        }
    }
}
