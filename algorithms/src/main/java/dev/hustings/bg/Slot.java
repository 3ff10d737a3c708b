package dev.hustings.bg;

import dev.hustings.bg.ExtendedAgreement.Rounds;
import dev.hustings.input.Names;
import java.util.Optional;

/**
 * What a simulator knows of one code. Earlier steps are discarded.
 *
 * @param step how many of the code's states have been agreed
 * @param state the last of them
 * @param agreement the simulator's part in agreeing on the next, once it has proposed one
 */
record Slot<S>(int step, Optional<S> state, Optional<Rounds<S>> agreement) {
    static <S> Slot<S> unstarted() {
        return new Slot<>(0, Optional.empty(), Optional.empty());
    }

    /** The slot with more of its agreement done, or at the next step if that has ended. */
    Slot<S> with(Rounds<S> rounds) {
        return rounds.decision().isPresent()
                ? new Slot<>(step + 1, rounds.decision(), Optional.empty())
                : new Slot<>(step, state, Optional.of(rounds));
    }

    /**
     * This slot, or the other's state if that is later. Of two equal slots all simulators come to keep the same one, so
     * that they share it and need not compare it again.
     */
    Slot<S> caughtUpWith(Slot<S> other, boolean otherWinsTies) {
        if (other.step > step) {
            return other.agreement.isEmpty() ? other : new Slot<>(other.step, other.state, Optional.empty());
        }
        return otherWinsTies && other.step == step && agreement.isEmpty() && other.agreement.isEmpty() ? other : this;
    }

    boolean isInDoorway() {
        return agreement.isPresent() && agreement.get().current().entry().isInDoorway();
    }

    /** "in the doorway at step 2". */
    String stage() {
        return agreement.map(Slot::stageOf).orElse("not begun") + " at step " + (step + 1);
    }

    private static String stageOf(Rounds<?> rounds) {
        ExtendedAgreement.Round<?> round = rounds.current();
        String stage = round.ballot()
                .map(ballot -> ballot.sight() == CommitAdopt.Sight.NOT_YET
                        ? "voted"
                        : "saw " + Names.of(ballot.sight()) + " votes")
                .orElse(
                        round.entry().isInDoorway()
                                ? "in the doorway"
                                : round.aborted() ? "aborted" : "past the doorway");
        return rounds.rounds().size() == 1
                ? stage
                : stage + " in round " + rounds.rounds().size();
    }
}
