package dev.hustings.decision;

import dev.hustings.problem.Lineup;
import java.util.Map;

/** What has been proposed and decided so far in a run, by processors that have since crashed too. */
public interface Ledger {
    Lineup lineup();

    /** The first proposal of each position that has made one. */
    Map<Integer, Object> proposals();

    boolean wasProposed(Object value);

    /** Each value that has been decided, with the first position to decide it, in order. */
    Map<Object, Integer> deciders();
}
