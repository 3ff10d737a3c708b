package dev.hustings.checker;

import dev.hustings.injection.Chance;
import java.util.ArrayList;
import java.util.List;

/** Tries every sequence of answers to the questions that some piece of code asks, like an odometer. */
final class Choices implements Chance {
    private final List<Integer> answers = new ArrayList<>();
    private final List<Integer> bounds = new ArrayList<>();
    private int asked;

    int choose(int bound) {
        if (asked == answers.size()) {
            answers.add(0);
            bounds.add(bound);
        }
        return answers.get(asked++);
    }

    List<Integer> made() {
        return List.copyOf(answers.subList(0, asked));
    }

    /** Moves to the next sequence, for which the code must run again. If there is none, starts over. */
    boolean next() {
        asked = 0;
        for (int last = answers.size() - 1; last >= 0; last--) {
            if (answers.get(last) + 1 < bounds.get(last)) {
                answers.set(last, answers.get(last) + 1);
                return true;
            }
            answers.remove(last);
            bounds.remove(last);
        }
        return false;
    }

    @Override
    public boolean happens(double rate) {
        return choose(2) == 1;
    }

    // The checker lets every message take any time.
    @Override
    public long upTo(long nanos) {
        return 0;
    }
}
