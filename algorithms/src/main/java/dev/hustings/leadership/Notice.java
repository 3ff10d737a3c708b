package dev.hustings.leadership;

import dev.hustings.layers.IntSet;
import java.time.Duration;
import java.util.List;

/** What a voter tells its application. Times are readings of its own clock. */
public sealed interface Notice {
    /** It leads from {@code at}, and until {@code until} unless {@link Renewed} or {@link Lost} says otherwise. */
    record Gained(String election, long token, Duration at, Duration until) implements Notice {}

    /** Everything that it leads, it may now lead until then. */
    record Renewed(Duration until) implements Notice {}

    /** The term is over, and its token is never gained again. After a pause this comes later than the lease's end. */
    record Lost(String election, long token) implements Notice {}

    /** It has handled a request to resign. Whatever it gains from here on comes of a later campaign. */
    record Resigned(String election) implements Notice {}

    /** It has learnt this charter, in which its store has a seat or not. */
    record Chartered(Charter charter, boolean seated) implements Notice {}

    /** A majority has begun or ceased to answer it. Without one, its charter may be out of date. */
    record Supported(boolean byMajority) implements Notice {}

    /** The positions that it no longer hears, or that say they hear no majority. */
    record Suspects(IntSet positions) implements Notice {}

    /** It has heard from a store that has no seat: an empty one, or if {@code foreign}, one of another cluster. */
    record Stranger(int position, long store, boolean foreign) implements Notice {}

    /** That position saw its store further on than it is. It has emptied the store, which has no seat now. */
    record RolledBack(int witness) implements Notice {}

    /** It has stopped, on a {@link Request.Dissolve} that it had from its application or from that position. */
    record Dissolved(int toldBy) implements Notice {}

    /** From a test's workload: the voter has started, and wants these elections to have leaders. */
    record Stands(List<String> elections) implements Notice {}

    /** From a test's workload: the voter has led for a whole lease, and will not resign. */
    record Stays(String election, long token) implements Notice {}

    /** From a test's workload: the span of a bounded run is over. */
    record Retired() implements Notice {}
}
