package dev.hustings.order;

/**
 * The reign of one sequencer. Consensus in each epoch decides the next.
 *
 * @param start how many packets earlier epochs have ordered for good
 */
record Epoch(int number, int sequencer, long start) {
    static final Epoch FIRST = new Epoch(0, 0, 0);
}
