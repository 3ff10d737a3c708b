package dev.hustings.chordal;

import static dev.hustings.chordal.Runs.scenario;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.election.Election;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.simulator.Scheduler;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.testkit.TestRun;
import dev.hustings.topology.Port;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Protocols that send nothing and guess, to show that each property can break. */
class MembershipJudgeTest {
    @RegisterExtension
    static final HustingsTestKit kit = HustingsTestKit.simulated(Scheduler.Order.FIFO);

    private static final Members ALONE = Members.alone(4);
    private static final Members WITH_NEXT = ALONE.plus(ALONE.seenFrom(-1));
    private static final Members WITH_PREVIOUS = ALONE.plus(ALONE.seenFrom(1));

    /** On a ring with ids 0 to 3 in order, each processor outputs what it is told to. */
    private static TestRun<MembershipResult> guessing(String dead, LongFunction<Membership> guess) {
        var protocol = new Protocol<Long, Object, Membership>() {
            @Override
            public Long start(Self self, Effects<Object, Membership> effects) {
                effects.output(guess.apply(self.id()));
                return self.id();
            }

            @Override
            public Long receive(Long id, Port from, Object message, Effects<Object, Membership> effects) {
                return id;
            }
        };
        return kit.start(scenario(Chordal.sectionTwo(chords -> protocol), "ring:4", dead, 0, 1, 2, 3));
    }

    @Test
    void acceptsTheTruth() {
        guessing("1-2,3-0", id -> new Membership(id | 1, id % 2 == 0 ? WITH_NEXT : WITH_PREVIOUS))
                .expectCompleted();
    }

    @Test
    void catchesAMissedPartition() {
        guessing("1-2,3-0", id -> new Membership(id | 1, Members.everyone(4)))
                .expectViolated(MembershipElection.TRUE_MEMBERS);
    }

    @Test
    void catchesAnInventedPartition() {
        guessing("", id -> new Membership(3, ALONE)).expectViolated(MembershipElection.TRUE_MEMBERS);
    }

    @Test
    void catchesAListThatWasSharedButNotTransposed() {
        var outcome = guessing("1-2,3-0", id -> new Membership(id | 1, WITH_NEXT))
                .expectViolated(MembershipElection.TRUE_MEMBERS)
                .outcome();

        assertThat(outcome.diagnosis().violation().orElseThrow().detail())
                .isEqualTo("processor 1 (id 1) takes {1..2} for the members, but its component is 0, 1");
    }

    @Test
    void catchesTwoLeadersInOneComponent() {
        guessing("", id -> new Membership(id, Members.everyone(4))).expectViolated(Election.UNIQUENESS);
    }

    @Test
    void catchesALeaderFromAnotherComponent() {
        guessing("1-2,3-0", id -> new Membership(3, id % 2 == 0 ? WITH_NEXT : WITH_PREVIOUS))
                .expectViolated(Election.VALIDITY);
    }
}
