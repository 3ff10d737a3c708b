package dev.hustings.bg;

import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import dev.hustings.trace.Values;
import java.util.Optional;

/**
 * Commit-adopt (Gafni 2009, section 2.3), which is wait-free. If all vote alike, all commit. If anyone commits a value,
 * everyone commits or adopts that value.
 */
public final class CommitAdopt<V> implements Code<V, CommitAdopt.Ballot<V>, CommitAdopt.Grade<V>> {
    /** A value that is committed, or only adopted. */
    public record Grade<V>(boolean committed, V value) {
        @Override
        public String toString() {
            return (committed ? "commit " : "adopt ") + Values.describe(value);
        }
    }

    /** What a process saw of the votes. The paper's words for the last two are "commit" and "abort". */
    public enum Sight {
        NOT_YET,
        CLEAN,
        MIXED
    }

    /** A process's cell. */
    public record Ballot<V>(V vote, Sight sight, Optional<Grade<V>> grade) {}

    @Override
    public Ballot<V> start(int process, V vote) {
        return vote(vote);
    }

    @Override
    public Ballot<V> next(Ballot<V> me, View<Ballot<V>> view) {
        return step(me, view);
    }

    @Override
    public Optional<Grade<V>> output(Ballot<V> me) {
        return me.grade();
    }

    static <V> Ballot<V> vote(V vote) {
        return new Ballot<>(vote, Sight.NOT_YET, Optional.empty());
    }

    static <V> Ballot<V> step(Ballot<V> me, View<Ballot<V>> view) {
        boolean alike = true;
        boolean anyMixed = false;
        // The paper has no case for reading only aborts. Then nobody can commit, and a process adopts its own vote.
        V value = me.vote();
        for (Ballot<V> other : view.written()) {
            alike = alike && other.vote().equals(me.vote());
            anyMixed |= other.sight() == Sight.MIXED;
            value = other.sight() == Sight.CLEAN ? other.vote() : value;
        }
        return me.sight() == Sight.NOT_YET
                ? new Ballot<>(me.vote(), alike ? Sight.CLEAN : Sight.MIXED, Optional.empty())
                : new Ballot<>(me.vote(), me.sight(), Optional.of(new Grade<>(!anyMixed, value)));
    }
}
