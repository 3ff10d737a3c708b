package dev.hustings.bg;

import dev.hustings.memory.Code;
import dev.hustings.memory.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The extended agreement protocol (Gafni 2009, section 2.4): rounds of a {@link SafeAgreement} and then a {@link
 * CommitAdopt}, until a commit. An agreement that stalls can be aborted, and no abort can lead to two decisions.
 *
 * <p>Run alone, it aborts at every stall. It then never waits, and ends once a process runs undisturbed for long
 * enough. A simulator aborts only when it is stuck.
 */
public final class ExtendedAgreement<V> implements Code<V, ExtendedAgreement.Rounds<V>, V> {
    /** One process's part in one round. */
    public record Round<V>(SafeAgreement.Entry<V> entry, boolean aborted, Optional<CommitAdopt.Ballot<V>> ballot) {
        static <V> Round<V> proposing(V proposal) {
            return new Round<>(SafeAgreement.enter(proposal), false, Optional.empty());
        }

        Round<V> with(SafeAgreement.Entry<V> changed) {
            return new Round<>(changed, aborted, ballot);
        }

        Round<V> with(CommitAdopt.Ballot<V> changed) {
            return new Round<>(entry, aborted, Optional.of(changed));
        }
    }

    /** A process's cell. It keeps its earlier rounds, in which others may still be. */
    public record Rounds<V>(List<Round<V>> rounds, Optional<V> decision) {
        static <V> Rounds<V> proposing(V proposal) {
            return new Rounds<>(List.of(Round.proposing(proposal)), Optional.empty());
        }

        Round<V> current() {
            return rounds.get(rounds.size() - 1);
        }

        /** The processes' parts in the round that this one has reached. */
        View<Round<V>> currentIn(View<Rounds<V>> view) {
            int index = rounds.size() - 1;
            return view.part(
                    other -> index < other.rounds.size() ? Optional.of(other.rounds.get(index)) : Optional.empty());
        }

        Rounds<V> withCurrent(Round<V> changed) {
            return keeping(rounds.size() - 1, changed);
        }

        Rounds<V> deciding(V value) {
            return new Rounds<>(rounds, Optional.of(value));
        }

        private Rounds<V> keeping(int earlier, Round<V> last) {
            List<Round<V>> changed = new ArrayList<>(rounds.subList(0, earlier));
            changed.add(last);
            return new Rounds<>(List.copyOf(changed), decision);
        }
    }

    @Override
    public Rounds<V> start(int process, V proposal) {
        return Rounds.proposing(proposal);
    }

    @Override
    public Rounds<V> next(Rounds<V> me, View<Rounds<V>> view) {
        return step(me, view).orElseGet(() -> abort(me));
    }

    @Override
    public Optional<V> output(Rounds<V> me) {
        return me.decision();
    }

    /** The next thing to write, or nothing if the round's agreement is stalled. */
    static <V> Optional<Rounds<V>> step(Rounds<V> me, View<Rounds<V>> view) {
        Round<V> round = me.current();
        View<Round<V>> all = me.currentIn(view);
        if (round.ballot().isPresent()) {
            return Optional.of(graded(me, CommitAdopt.step(round.ballot().get(), all.part(Round::ballot))));
        }
        SafeAgreement.Entry<V> entry = SafeAgreement.step(round.entry(), all.part(other -> Optional.of(other.entry())));
        if (round.entry().isInDoorway()) {
            return Optional.of(me.withCurrent(round.with(entry)));
        }
        // The paper lets any value be voted after an abort. That can undo a commit of the round before.
        return entry.agreed()
                .or(() -> Optional.of(entry.proposal())
                        .filter(own -> all.written().stream().anyMatch(Round::aborted)))
                .map(vote -> me.withCurrent(round.with(CommitAdopt.vote(vote))));
    }

    /** Marks a stalled agreement, so that nobody waits at it any more. */
    static <V> Rounds<V> abort(Rounds<V> me) {
        return me.withCurrent(new Round<>(me.current().entry(), true, Optional.empty()));
    }

    private static <V> Rounds<V> graded(Rounds<V> me, CommitAdopt.Ballot<V> ballot) {
        if (ballot.grade().isEmpty()) {
            return me.withCurrent(me.current().with(ballot));
        }
        CommitAdopt.Grade<V> grade = ballot.grade().get();
        return grade.committed()
                ? me.deciding(grade.value())
                : me.keeping(me.rounds().size(), Round.proposing(grade.value()));
    }
}
