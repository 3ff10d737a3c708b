package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import java.util.List;
import org.pcollections.PSortedMap;

/**
 * One voter's proposal for the next charter.
 *
 * @param deposed positions that lose all their terms, without their consent
 * @param admitted the stores that replace lost ones, by position
 * @param released elections in which the proposer has stopped leading
 * @param claimed elections that are vacant once the rest is done, and go to the proposer
 */
record Amendment(
        int by, IntSet deposed, PSortedMap<Integer, Long> admitted, List<String> released, List<String> claimed) {
    boolean isEmpty() {
        return deposed.isEmpty() && admitted.isEmpty() && released.isEmpty() && claimed.isEmpty();
    }
}
