package dev.hustings.leadership;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.faults.Faults;
import dev.hustings.leadership.Notice.Chartered;
import dev.hustings.leadership.Notice.Gained;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class StoresTest {
    private static final Algorithm<Reigns> STEADY = Leases.leadership().with("handovers", 0);

    @Test
    void aFirstFormationWaitsForEveryVoterAndRecordsTheirStores() {
        var story = new Story(STEADY.with("stores", "empty"), 3, 1)
                .inject(Faults.partition(2))
                .pass(5000);
        assertThat(story.all(Chartered.class)).isEmpty();

        story.heal().pass(1000);

        assertThat(story.token()).isEqualTo(1);
        assertThat(story.charterAt(1).charter().seats())
                .extracting(Charter.Seat::store)
                .containsExactly(0L, 1L, 2L);
    }

    @Test
    void oneVoterThatAbstainsPreventsAFormation() {
        var story = new Story(STEADY.with("stores", "empty"), 3, 1)
                .inject(Faults.partition(2))
                .pass(1000);

        story.give(1, new Request.Abstain()).pass(100).heal().pass(5000);

        assertThat(story.all(Chartered.class)).isEmpty();
    }

    @Test
    void aWipedStoreCannotHelpAMinorityToAMajority() {
        Story story = withFollowerAtZero();
        int leader = story.leader();

        story.inject(Faults.crash(leader), Faults.restart(0)).pass(10_000);

        assertThat(story.all(Gained.class)).hasSize(2);
        assertThat(story.charterAt(0).seated()).isFalse();
    }

    @Test
    void aReplacementIsAdmittedWithoutAChangeOfLeaderAndThenVotes() {
        Story story = withFollowerAtZero();
        int leader = story.leader();

        story.inject(Faults.restart(0)).pass(3000);
        assertThat(story.charterAt(0).seated()).isTrue();
        assertThat(story.all(Notice.Lost.class)).noneMatch(lost -> lost.position() == leader);

        story.inject(Faults.crash(leader)).pass(1000);
        assertThat(story.leader()).isNotEqualTo(leader);
    }

    @Test
    void aLeaderThatIsWipedIsSucceededWithAHigherToken() {
        Story story = ledByZero();
        long token = story.token();

        story.inject(Faults.restart(0)).pass(3000);

        assertThat(story.token()).isGreaterThan(token);
        assertThat(story.charterAt(0).seated()).isTrue();
    }

    @Test
    void aRestartWithAShorterLeaseStillWaitsOutTheOldPromises() {
        Duration old = Duration.ofSeconds(10);
        var story = new Story(
                Variant.of(STEADY, engine -> new Variant.Tap(engine) {
                    @Override
                    public void save(Object memory) {
                        // A bare memory is also what the first stores held.
                        super.save(
                                self().incarnation() == 0
                                        ? ((Ledger) memory).memory().promising(old)
                                        : memory);
                    }
                }),
                3,
                1);

        story.pass(2000)
                .inject(Faults.restart(0), Faults.restart(1), Faults.restart(2))
                .pass(9500);
        assertThat(story.all(Gained.class)).hasSize(1);
        assertThat(story.pass(2000).all(Gained.class)).hasSize(2);
    }

    private static Story withFollowerAtZero() {
        Story story = ledByZero().give(0, new Request.Resign("main")).pass(100);
        assertThat(story.leader()).isNotZero();
        return story;
    }

    private static Story ledByZero() {
        Story story = new Story(STEADY.with("stores", "wiped"), 3, 1).pass(2000);
        assertThat(story.leader()).isZero();
        return story;
    }
}
