package dev.hustings.report;

import dev.hustings.chordal.Membership;
import dev.hustings.decision.Stance;
import dev.hustings.election.Leader;
import dev.hustings.leadership.Notice.Gained;
import dev.hustings.leadership.Notice.Lost;
import dev.hustings.order.Notice;
import dev.hustings.problem.Lineup;
import dev.hustings.trace.Values;
import dev.hustings.views.GroupEvent;
import java.util.Optional;

/**
 * What a processor holds to be settled: its leader, decision, view or term. Processors with the same text agree.
 *
 * @param leads whether the processor is itself the leader or the sequencer
 */
record Standing(String text, boolean leads, boolean changesView) {
    /** The outputs of Hustings' own problems have one. Any other output is shown as it is described. */
    static Optional<Standing> of(Object output, int position, Lineup lineup) {
        if (output instanceof Leader leader) {
            return following(leader.id(), lineup.id(position));
        } else if (output instanceof Membership membership) {
            return following(membership.leader(), lineup.id(position));
        } else if (output instanceof Stance stance && !(stance instanceof Stance.Proposed)) {
            return Optional.of(new Standing("decided " + Values.describe(stance.value()), false, false));
        } else if (output instanceof Notice.Sequencer sequencer) {
            String text = "epoch " + sequencer.epoch() + ", sequencer "
                    + lineup.topology().name(sequencer.position());
            return Optional.of(new Standing(text, sequencer.position() == position, sequencer.epoch() > 0));
        } else if (output instanceof GroupEvent.Installed installed) {
            return Optional.of(new Standing("view " + installed.view(), false, true));
        } else if (output instanceof Gained gained) {
            return Optional.of(new Standing("leads with token " + gained.token(), true, true));
        } else if (output instanceof Lost lost) {
            return Optional.of(new Standing("lost token " + lost.token(), false, true));
        }
        return Optional.empty();
    }

    private static Optional<Standing> following(long leader, long own) {
        return Optional.of(new Standing("leader " + leader, leader == own, false));
    }
}
