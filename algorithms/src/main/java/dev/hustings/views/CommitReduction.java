package dev.hustings.views;

import dev.hustings.algorithm.Knowledge;
import dev.hustings.decision.Stance;
import dev.hustings.input.BadInputException;
import dev.hustings.input.Names;
import dev.hustings.input.Text;
import dev.hustings.layers.Application;
import dev.hustings.layers.IntSet;
import dev.hustings.multicast.Multicast;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Self;
import dev.hustings.views.AtomicCommit.Decision;
import dev.hustings.views.AtomicCommit.Vote;

/**
 * Babaoglu et al., Figure 3: each participant multicasts its vote. At its first view change it commits if the new view
 * is still everyone and it has delivered a yes from each, and otherwise aborts.
 *
 * <p>The paper has all votes cast before the view change begins. Here votes may come late, so the flush is requested
 * only by a participant that has seen a no, or a yes from all.
 */
record CommitReduction(Voting voting, IntSet against, IntSet participants)
        implements Application<CommitReduction.State, GroupEvent, Object> {

    enum Voting {
        /** Yes, except at the positions that are against. */
        FIXED,
        /** About every other run has a no. */
        RANDOM,
        /** Each participant waits for a {@link Vote} from its application. */
        INPUT
    }

    /** @param over whether I have decided, or have restarted and so am no participant */
    record State(IntSet yes, boolean voted, boolean hasSuspected, boolean over) {}

    static CommitReduction from(Knowledge known, GroupSettings settings) {
        Voting voting = Names.find("way of voting", known.text("votes").orElse("fixed"), Voting.class);
        IntSet against = IntSet.of(Text.items(known.text("no").orElse("")).stream()
                .mapToInt(
                        typed -> Text.inRange("a position in no", Text.wholeNumber("no", typed), 0, known.size() - 1)));
        if (voting != Voting.FIXED && !against.isEmpty()) {
            throw new BadInputException("no lists fixed votes, so it cannot go with votes=" + Names.of(voting));
        }
        return new CommitReduction(voting, against, settings.everyone());
    }

    @Override
    public State start(Context<Object> group) {
        Self self = group.effects().self();
        var state = new State(IntSet.EMPTY, false, false, self.incarnation() > 0);
        if (voting == Voting.INPUT || state.over) {
            return state;
        }
        boolean no = voting == Voting.RANDOM
                ? group.effects().choose(2 * participants.size()) == 0
                : against.contains(self.position());
        return input(state, no ? Vote.NO : Vote.YES, group);
    }

    /** A vote is final, and one that comes after the decision has come too late to count. */
    @Override
    public State input(State state, Input input, Context<Object> group) {
        if (!(input instanceof Vote vote)) {
            throw new IllegalArgumentException("atomic commitment takes a Vote, not " + input);
        }
        if (state.voted || state.over) {
            return state;
        }
        group.effects().output(new Stance.Proposed(vote));
        group.request(Multicast.of(vote.name()));
        return new State(state.yes, true, state.hasSuspected, false);
    }

    @Override
    public State suspects(State state, Context<Object> group) {
        if (state.hasSuspected || state.over) {
            return state;
        }
        group.effects().output(new AtomicCommit.Suspected());
        return new State(state.yes, state.voted, true, false);
    }

    @Override
    public State on(State state, GroupEvent event, Context<Object> group) {
        if (state.over) {
            return state;
        }
        if (event instanceof GroupEvent.Delivered delivered) {
            boolean isYes = Vote.valueOf(delivered.payloads().get(0).text()) == Vote.YES;
            IntSet yes = isYes ? state.yes.with(delivered.sender().position()) : state.yes;
            if (!isYes || yes.equals(participants)) {
                group.request(GroupRequest.FLUSH);
            }
            return new State(yes, state.voted, state.hasSuspected, false);
        }
        if (event instanceof GroupEvent.Installed installed
                && installed.view().id().number() > 0) {
            boolean commits = state.yes.equals(participants)
                    && installed.view().size() == participants.size()
                    && installed.newcomers().isEmpty();
            group.effects().output(new Stance.Decided(commits ? Decision.COMMIT : Decision.ABORT));
            return new State(IntSet.EMPTY, state.voted, false, true);
        }
        return state;
    }
}
