package dev.hustings.checker;

import java.util.Arrays;

/**
 * Partial-order reduction by stubborn sets. Steps of different processors commute, so it is enough to try the steps of
 * a set of processors that nobody outside can give anything new to do: with each processor, the set holds the sender of
 * each of its empty lanes.
 *
 * <p>That keeps every state of rest, and keeps the existence of an endless run. A broken property stays broken, so it
 * shows in one or the other. One thread uses an instance.
 */
final class Reduction {
    private final Model model;
    private final int[] options;
    private final int[] visitedIn;
    private int[] members;
    private int[] best;
    private int round;

    Reduction(Model model) {
        this.model = model;
        this.options = new int[model.size];
        this.visitedIn = new int[model.size];
        this.members = new int[model.size];
        this.best = new int[model.size];
    }

    /** The positions that {@link #choose} chose. */
    int[] chosen() {
        return best;
    }

    /** Finds the set with the fewest steps to try, and returns its size; or 0 if no processor can take a step. */
    int choose(int[] state, Weather weather, boolean timersRun) {
        for (int position = 0; position < model.size; position++) {
            options[position] = weather.paused.get(position) ? 0 : optionsOf(state, position, timersRun);
        }
        int bestSize = 0;
        int fewest = Integer.MAX_VALUE;
        for (int seed = 0; seed < model.size && fewest > 1; seed++) {
            if (options[seed] == 0 || options[seed] >= fewest) {
                continue;
            }
            if (++round == Integer.MAX_VALUE) {
                Arrays.fill(visitedIn, 0);
                round = 1;
            }
            int size = 1;
            int steps = options[seed];
            members[0] = seed;
            visitedIn[seed] = round;
            for (int next = 0; next < size && steps < fewest; next++) {
                int position = members[next];
                for (int slot = model.laneSlots[position]; slot < model.laneSlots[position + 1]; slot++) {
                    int sender = model.senders[slot];
                    if (visitedIn[sender] != round && mayFill(state, weather, slot)) {
                        visitedIn[sender] = round;
                        members[size++] = sender;
                        steps += options[sender];
                    }
                }
            }
            if (steps < fewest) {
                fewest = steps;
                bestSize = size;
                int[] spare = best;
                best = members;
                members = spare;
            }
        }
        return bestSize;
    }

    private boolean mayFill(int[] state, Weather weather, int slot) {
        int sender = model.senders[slot];
        return state[slot] == Lane.EMPTY
                && weather.open.get(slot)
                && !weather.paused.get(sender)
                && !model.local(state, sender).inert;
    }

    private int optionsOf(int[] state, int position, boolean timersRun) {
        Local local = model.local(state, position);
        int count = (local.start == null ? 0 : 1) + (timersRun ? local.timers.size() : 0);
        for (int slot = model.laneSlots[position]; slot < model.laneSlots[position + 1]; slot++) {
            count += state[slot] == Lane.EMPTY ? 0 : 1;
        }
        return count;
    }
}
