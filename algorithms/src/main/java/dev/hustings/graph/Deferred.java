package dev.hustings.graph;

import dev.hustings.graph.Message.Test;
import dev.hustings.topology.Port;
import org.jspecify.annotations.Nullable;
import org.pcollections.PSortedSet;
import org.pcollections.TreePSet;

/**
 * The messages that the paper puts back on the end of the queue. They are filed by what they wait for, so none is looked
 * at again before it can be answered.
 *
 * @param connects the ports of {@code Connect}s of this processor's own level
 * @param tests {@code Test}s of higher levels, lowest first
 * @param report the {@code Report} from across the core, while this side is still finding
 */
record Deferred(
        Ports connects, PSortedSet<Asked> tests, @Nullable Weight report) {
    static final Deferred NONE = new Deferred(Ports.NONE, TreePSet.empty(), null);

    record Asked(Test test, Port from) implements Comparable<Asked> {
        @Override
        public int compareTo(Asked other) {
            int byLevel = Integer.compare(test.level(), other.test.level());
            return byLevel != 0 ? byLevel : from.compareTo(other.from);
        }
    }

    Deferred plusConnect(Port from) {
        return withConnects(connects.plus(from));
    }

    Deferred plusTest(Port from, Test test) {
        return new Deferred(connects, tests.plus(new Asked(test, from)), report);
    }

    Deferred minusTest(Asked asked) {
        return of(connects, tests.size() == 1 ? NONE.tests : tests.minus(asked), report);
    }

    Deferred withConnects(Ports changed) {
        return of(changed, tests, report);
    }

    Deferred withReport(@Nullable Weight changed) {
        return of(connects, tests, changed);
    }

    /** Most processors defer nothing, and they share one value. */
    private static Deferred of(Ports connects, PSortedSet<Asked> tests, @Nullable Weight report) {
        return report == null && connects.isEmpty() && tests.isEmpty() ? NONE : new Deferred(connects, tests, report);
    }
}
