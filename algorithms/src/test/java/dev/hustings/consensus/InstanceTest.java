package dev.hustings.consensus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.consensus.Ballot.Decide;
import dev.hustings.consensus.Ballot.Vote;
import dev.hustings.layers.IntSet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** Schedules that random runs seldom find, played by hand. Member m proposes "vm". */
class InstanceTest {
    private final Map<Integer, Member> members = new HashMap<>();
    private List<Integer> everyone = List.of();

    @Test
    void theLockTravelsWithTheVotesToLeaveARound() {
        start(0, 1, 2, 3, 4);
        pass(0, 1, 2);
        assertThat(decisionOf(2)).hasValue("v0");

        suspect(0, 1, 3, 4);
        pass(1, 3);
        pass(4, 3);
        pass(3, 1, 3, 4);

        assertThat(decisionOf(4)).hasValue("v0");
    }

    @Test
    void aLockDoesNotOutliveItsRound() {
        start(0, 1, 2, 3, 4);
        suspect(0, 1, 3, 4);
        pass(3, 4, 0);
        pass(4, 1);
        pass(1, 2, 3);
        assertThat(decisionOf(3)).hasValue("v1");

        // Member 0 was locked on v0 in round 0. Its vote to leave round 1 must not pass for that round's lock.
        suspect(1, 0);
        pass(0, 4);
        pass(0, 2);
        pass(4, 2);
        pass(2, 0, 4);

        assertThat(decisionOf(4)).hasValue("v1");
    }

    @Test
    void aMemberThatSkipsRoundsTakesTheEstimateOfTheLaterOne() {
        start(0, 1, 2);
        suspect(0, 2);
        pass(2, 0, 1);

        assertThat(members.get(1).instance.vote()).isEqualTo(new Vote<>(1, 1, IntSet.of(1), true, "v0"));
    }

    @Test
    void halfIsNoMajority() {
        start(0, 1, 2, 3);
        pass(0, 1);
        assertThat(decisionOf(1)).isEmpty();

        pass(1, 2);
        assertThat(decisionOf(2)).hasValue("v0");
    }

    @Test
    void aVoteToLeaveDrawsThoseWhoSuspectNobody() {
        start(0, 1, 2, 3, 4);
        suspect(0, 4);
        pass(4, 3, 2);

        assertThat(members.get(2).instance.vote().round()).isEqualTo(1);
    }

    @Test
    void aSuspicionThatAlreadyStandsEndsTheNextRoundToo() {
        start(0, 1, 2);
        suspect(1, 2);
        suspect(0, 1);
        pass(1, 2);

        assertThat(members.get(2).instance.vote())
                .extracting(Vote::round, Vote::phase)
                .containsExactly(1, 2);
    }

    @Test
    void aDecidedMemberAnswersALaggardThatAsksAgain() {
        start(0, 1, 2);
        pass(0, 1);
        Member decided = members.get(1);
        decided.sent.clear();

        pass(2, 1);
        assertThat(decided.sent).as("the vote crossed the decision").isEmpty();
        pass(2, 1);
        assertThat(decided.sent).containsExactly(new Decide<>("v0"));
    }

    @Test
    void aRestartedMemberKeepsItsLock() {
        start(0, 1, 2, 3, 4);
        pass(0, 1, 2);
        Member restarted = members.get(1);
        restarted.instance = Instance.recover(everyone, 1, restarted.saved, Mutation.early(), restarted);

        suspect(0, 3, 4);
        pass(3, 4, 1);
        pass(1, 3, 4);

        assertThat(decisionOf(4)).isEqualTo(decisionOf(2)).hasValue("v0");
    }

    @Test
    void theFirstOfAnyListOfMembersCoordinatesTheFirstRound() {
        start(70, 3, 12);
        pass(70, 12, 3);

        assertThat(decisionOf(3)).hasValue("v70");
    }

    private void start(Integer... numbers) {
        everyone = List.of(numbers);
        for (int number : everyone) {
            var member = new Member();
            member.instance = Instance.propose(everyone, number, "v" + number, Mutation.early(), member);
            members.put(number, member);
        }
    }

    /** Each member in the chain gets the latest ballot of the one before. */
    private void pass(int... chain) {
        for (int i = 1; i < chain.length; i++) {
            Instance<String> sender = members.get(chain[i - 1]).instance;
            Ballot<String> ballot =
                    sender.decision().<Ballot<String>>map(Decide::new).orElse(sender.vote());
            Member receiver = members.get(chain[i]);
            receiver.instance = receiver.instance.receive(chain[i - 1], ballot, receiver);
        }
    }

    private void suspect(int suspect, int... suspecters) {
        for (int number : suspecters) {
            Member member = members.get(number);
            member.suspected.add(suspect);
            member.instance = member.instance.reconsider(member);
        }
    }

    private Optional<String> decisionOf(int number) {
        return members.get(number).instance.decision();
    }

    private static final class Member implements Instance.Host<String> {
        final Set<Integer> suspected = new HashSet<>();
        final List<Ballot<String>> sent = new ArrayList<>();
        Instance<String> instance;
        Ballot<String> saved;

        @Override
        public void send(int member, Ballot<String> ballot) {
            if (!(ballot instanceof Vote<String> vote && vote.voters().isEmpty())) {
                assertThat(saved).as("the save before a vote").hasSameClassAs(ballot);
                assertThat(saved.value()).isEqualTo(ballot.value());
            }
            sent.add(ballot);
        }

        @Override
        public void save(Ballot<String> ballot) {
            saved = ballot;
        }

        @Override
        public boolean suspects(int member) {
            return suspected.contains(member);
        }

        @Override
        public int choose(int bound) {
            return 0;
        }
    }
}
