package dev.hustings.order;

import dev.hustings.layers.IntSet;

/**
 * What the sequencer knows of the group's progress.
 *
 * @param committed how many packets a majority holds, so that they are final
 * @param floor how many every member holds, so that nobody need keep them
 * @param absent the members that the group does not wait for, and sends no data or orders; they fetch
 */
record Bulletin(long committed, long floor, IntSet absent) {
    static Bulletin opening(Epoch epoch) {
        return new Bulletin(epoch.start(), 0, IntSet.EMPTY);
    }

    Bulletin committing(long length) {
        return length > committed ? new Bulletin(length, floor, absent) : this;
    }
}
