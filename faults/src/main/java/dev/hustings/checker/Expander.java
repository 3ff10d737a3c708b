package dev.hustings.checker;

import dev.hustings.trace.Entry;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the states that can follow a state. One thread uses an instance. */
final class Expander {
    /** Is shown each successor. The array is reused, and must not be kept. */
    @FunctionalInterface
    interface Visitor {
        /**
         * Takes one successor.
         *
         * @param option names what was scheduled: a lane's slot, or a negative number for anything else. Successors
         *     with the same option differ only by chance.
         */
        void visit(int option, int[] state);
    }

    private static final int TIMED_FAULT = -1;

    private final Model model;
    private final Successor next;
    private final @Nullable Reduction reduction;
    private int found;

    Expander(Model model, boolean reduces) {
        this.model = model;
        this.next = new Successor(model);
        this.reduction = reduces ? new Reduction(model) : null;
    }

    /** From now on, {@code entries} tells the visitor how each state came about. */
    void tellIn(List<Entry> entries) {
        next.tellIn(entries);
    }

    /** Shows the visitor each state in which a run can begin. */
    void begin(Visitor visitor) {
        do {
            next.begin();
            visitor.visit(TIMED_FAULT, next.state);
        } while (next.luck.next());
    }

    /** Shows the visitor the successors, and returns whether there are any. */
    boolean expand(int[] state, Visitor visitor) {
        found = 0;
        Weather weather = model.weathers.get(state[Model.WEATHER]);
        boolean timersRun =
                !model.trustsTimeouts || weather.delays || !weather.key.strays().isEmpty();
        if (reduction != null && weather.settled) {
            if (!discardOne(state, weather, visitor)) {
                int count = reduction.choose(state, weather, timersRun);
                for (int i = 0; i < count; i++) {
                    stepsOf(reduction.chosen()[i], state, timersRun, visitor);
                }
            }
        } else {
            for (int position = 0; position < model.size; position++) {
                if (!weather.paused.get(position)) {
                    stepsOf(position, state, timersRun, visitor);
                }
            }
        }
        if (!timersRun && found == 0) {
            earliestTimeouts(state, weather, visitor);
        }
        faults(state, weather, visitor);
        return found > 0;
    }

    /** A message to a processor that ignores it commutes with everything, so it need only be tried first. */
    private boolean discardOne(int[] state, Weather weather, Visitor visitor) {
        for (int position = 0; position < model.size; position++) {
            if (model.local(state, position).inert && !weather.paused.get(position)) {
                for (int slot = model.laneSlots[position]; slot < model.laneSlots[position + 1]; slot++) {
                    if (state[slot] != Lane.EMPTY) {
                        take(slot, model.lanes.get(state[slot]).head(), 0, state, visitor);
                        return true;
                    }
                }
            }
        }
        return false;
    }

    private void stepsOf(int position, int[] state, boolean timersRun, Visitor visitor) {
        Local local = model.local(state, position);
        if (local.start != null) {
            take(optionOf(local.start), local.start, 0, state, visitor);
        }
        for (int slot = model.laneSlots[position]; slot < model.laneSlots[position + 1]; slot++) {
            if (state[slot] != Lane.EMPTY) {
                take(slot, model.lanes.get(state[slot]).head(), 0, state, visitor);
            }
        }
        for (int i = 0; timersRun && i < local.timers.size(); i++) {
            take(optionOf(local.timers.get(i)), local.timers.get(i), 0, state, visitor);
        }
    }

    /** With trusted timeouts messages take no time, and time passes only when nothing else can happen. */
    private void earliestTimeouts(int[] state, Weather weather, Visitor visitor) {
        List<Local> running = IntStream.range(0, model.size)
                .filter(position -> !weather.paused.get(position))
                .mapToObj(position -> model.local(state, position))
                .toList();
        long earliest = running.stream()
                .flatMap(local -> local.key.timers().values().stream())
                .min(Long::compare)
                .orElse(0L);
        for (Local local : running) {
            for (Stimulus timer : local.timers) {
                if (local.timeLeft(timer) == earliest) {
                    take(optionOf(timer), timer, earliest, state, visitor);
                }
            }
        }
    }

    private void take(int option, Stimulus cause, long nanosFirst, int[] state, Visitor visitor) {
        int[] before = state;
        if (nanosFirst > 0) {
            next.startFrom(state);
            next.age(nanosFirst);
            before = next.state.clone();
        }
        List<Move> moves = model.moves(model.local(before, cause.position), cause);
        for (int i = 0; i < moves.size(); i++) {
            do {
                next.startFrom(before);
                if (option >= 0) {
                    next.state[option] = model.lanes.get(before[option]).withoutHead().number;
                }
                next.step(cause, moves.get(i));
                show(option, visitor);
            } while (next.luck.next());
        }
    }

    private void faults(int[] state, Weather weather, Visitor visitor) {
        if (weather.settled) {
            return;
        }
        for (Weather.Parcel stray : new LinkedHashSet<>(weather.key.strays())) {
            next.startFrom(state);
            next.rejoin(stray);
            show(optionOf(stray.arrival()), visitor);
        }
        int told = -1;
        for (Stimulus suspicions : weather.key.untold()) {
            if (suspicions.position != told && !weather.paused.get(suspicions.position)) {
                do {
                    next.startFrom(state);
                    next.tell(suspicions);
                    show(optionOf(suspicions), visitor);
                } while (next.luck.next());
            }
            told = suspicions.position;
        }
        if (!weather.key.pending().timed().isEmpty()) {
            do {
                next.startFrom(state);
                next.tick();
                show(TIMED_FAULT, visitor);
            } while (next.luck.next());
        }
    }

    private void show(int option, Visitor visitor) {
        found++;
        visitor.visit(option, next.state);
    }

    private static int optionOf(Stimulus stimulus) {
        return TIMED_FAULT - 1 - stimulus.number;
    }
}
