package dev.hustings.order;

/**
 * The reign of one sequencer. Consensus in each epoch decides the next.
 *
 * @param start how many packets earlier epochs have ordered for good
 * @param losses how often the group has had to start afresh
 */
record Epoch(int number, int sequencer, long start, int losses) {
    static final Epoch FIRST = new Epoch(0, 0, 0, 0);

    Epoch next(int successor, long length, boolean afresh) {
        return new Epoch(number + 1, successor, length, afresh ? losses + 1 : losses);
    }
}
