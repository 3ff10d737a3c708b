package dev.hustings.injection;

import dev.hustings.random.Dice;

/** Where link faults get their luck: from dice in a run, and from trying every answer under the checker. */
public interface Chance {
    /** Asked only for a rate above 0 and below 1. */
    boolean happens(double rate);

    /** A time from zero to {@code nanos}. */
    long upTo(long nanos);

    static Chance of(Dice dice) {
        return new Chance() {
            @Override
            public boolean happens(double rate) {
                return dice.chance(rate);
            }

            @Override
            public long upTo(long nanos) {
                return dice.below(nanos + 1);
            }
        };
    }
}
