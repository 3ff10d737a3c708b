package dev.hustings.leadership;

import static dev.hustings.faults.Faults.crash;
import static dev.hustings.faults.Faults.cut;
import static dev.hustings.faults.Faults.partition;
import static dev.hustings.faults.Faults.restart;
import static dev.hustings.leadership.Story.FAILOVER;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.leadership.Notice.Gained;
import dev.hustings.leadership.Notice.Lost;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What has gone wrong for users of other election libraries. The judge watches every story too. */
class FieldScenariosTest {
    private final Story story = Story.led(3, 1);
    private final int leader = story.leader();
    private final int second = (leader + 1) % 3;
    private final int third = (leader + 2) % 3;
    private final long token = story.token();
    private final Duration start = story.now();

    @Test
    void answersThatArriveAfterTheLeaseHasRunOutCountForNothing() {
        story.inject(Faults.hold(Links.oneWay(second, leader)), Faults.hold(Links.oneWay(third, leader)))
                .pass(300)
                .inject(cut(Links.oneWay(leader, second)), cut(Links.oneWay(leader, third)))
                .pass(3000)
                .heal()
                .pass(3000);

        assertThat(story.all(Gained.class)).hasSize(2);
        assertThat(story.leader()).isNotEqualTo(leader);
        assertThat(story.token()).isGreaterThan(token);
    }

    @Test
    void aLeaderWhoseRenewalsFailHearsOfItsLossOnce() {
        story.inject(Faults.lose(Links.all()).ofType(Message.Answer.class)).pass(5000);

        assertThat(story.all(Lost.class)).singleElement().satisfies(lost -> {
            assertThat(lost.position()).isEqualTo(leader);
            assertThat(lost.notice().token()).isEqualTo(token);
        });
        assertThat(story.heal().pass(2000).token()).isGreaterThan(token);
    }

    @Test
    void aFollowerThatStopsHearsOfNoLoss() {
        story.give(second, new Request.Leave()).pass(3000);

        assertThat(story.all(Lost.class)).isEmpty();
        assertThat(story.highestEpoch()).isEqualTo(token);
    }

    @Test
    void aLeaderLeftAloneStepsDownAMarginBeforeItsSuccessorActs() {
        story.inject(partition(leader)).pass(2000);

        assertThat(story.last(Lost.class).position()).isEqualTo(leader);
        assertThat(story.last(Gained.class).at().minus(story.last(Lost.class).at()))
                .isGreaterThanOrEqualTo(Story.TIMING.margin());
    }

    @Test
    void theMarginIsKeptAlsoWhenTheLeaderIsBackInTouchAtOnce() {
        var patient = new Story(Leases.leadership().with("handovers", 0).with("margin", "5s"), 3, 1).pass(12_000);
        int first = patient.leader();

        patient.inject(partition(first))
                .pass(1000)
                .give(
                        first,
                        new Request.Resign(patient.last(Lost.class).notice().election()))
                .heal()
                .pass(12_000);

        assertThat(patient.all(Gained.class)).hasSize(2);
        assertThat(patient.last(Gained.class)
                        .at()
                        .minus(patient.last(Lost.class).at()))
                .isGreaterThanOrEqualTo(Duration.ofSeconds(5).multipliedBy(100).dividedBy(101));
    }

    @Test
    void aFrozenLeaderThawsWithALeaseThatHasRunOutAndSaysLostFirst() {
        story.inject(Faults.pause(leader))
                .pass(3000)
                .inject(Faults.resume(leader))
                .pass(2000);

        assertThat(story.last(Lost.class).at())
                .isGreaterThan(story.last(Gained.class).at());
        assertThat(story.all(Notice.Renewed.class))
                .filteredOn(renewed -> renewed.position() == leader)
                .allMatch(renewed -> renewed.notice()
                                .until()
                                .compareTo(story.last(Gained.class).at())
                        < 0);
        assertThat(story.all(Gained.class)).hasSize(2);
    }

    @Test
    void survivorsInDifferentEpochsElectWithinTwoPromises() {
        story.inject(partition(third)).pass(1000);
        for (int resigning : List.of(leader, second, leader)) {
            story.give(resigning, new Request.Resign("main"))
                    .pass(100)
                    .give(resigning, new Request.Campaign("main"))
                    .pass(100);
        }
        assertThat(story.leader()).isEqualTo(second);
        assertThat(story.charterAt(third).charter().epoch()).isLessThan(story.token() - 2);
        Duration healed = story.now();

        story.heal().inject(crash(second)).pass(3000);

        assertThat(story.leader()).isNotEqualTo(second);
        assertThat(story.last(Gained.class).at().minus(healed)).isLessThan(FAILOVER.multipliedBy(2));
    }

    @Test
    void aFollowerThatCanSendButNotReceiveLeavesTheEpochAlone() {
        story.inject(cut(Links.oneWay(leader, second)), cut(Links.oneWay(third, second)))
                .pass(20_000)
                .heal()
                .pass(3000);

        assertUndisturbed();
    }

    @Test
    void aLeaderThatCanSendButNotReceiveIsReplacedWithinTwoPromises() {
        story.inject(cut(Links.oneWay(second, leader)), cut(Links.oneWay(third, leader)))
                .pass(10_000);

        assertThat(story.all(Gained.class)).hasSize(2);
        assertThat(story.leader()).isNotEqualTo(leader);
        assertThat(story.last(Gained.class).at().minus(start)).isLessThan(FAILOVER.multipliedBy(2));
    }

    @Test
    void aFollowerThatReachesOnlyTheOtherFollowerUnseatsNobody() {
        story.inject(cut(leader, second)).pass(20_000).heal().pass(3000);

        assertUndisturbed();
    }

    @Test
    void aFollowerThatReturnsWithAllItsOldMessagesUnseatsNobody() {
        story.inject(Faults.hold(Links.around(second))).pass(10_000).heal().pass(3000);

        assertUndisturbed();
    }

    @Test
    void followersThatTakeTurnsToLoseTheLeaderNeverAddUpToAMajority() {
        for (int turn = 0; turn < 6; turn++) {
            story.inject(cut(leader, turn % 2 == 0 ? second : third))
                    .pass(1500)
                    .heal()
                    .pass(150);
        }

        assertUndisturbed();
    }

    @Test
    void aSlowNodeThatSuspectsEveryoneAndThenExitsChangesNothing() {
        for (int stall = 0; stall < 5; stall++) {
            story.inject(Faults.pause(second))
                    .pass(1200)
                    .inject(Faults.resume(second))
                    .pass(20);
        }
        story.inject(crash(second)).pass(3000);

        assertUndisturbed();
    }

    @Test
    void aLeaderCutOffForFiveMinutesMergesBackWithinASecond() {
        story.inject(partition(leader)).pass(300_000).heal().pass(1000);

        assertThat(story.charterAt(leader).charter().epoch()).isEqualTo(story.token());
        assertThat(story.all(Gained.class)).hasSize(2);
    }

    @Test
    void aLeaderThatRestartsUnnoticedAmidItsOldMessagesNeverRegainsItsToken() {
        story.inject(Faults.hold(Links.oneWay(second, leader)))
                .pass(300)
                .inject(restart(leader))
                .pass(1)
                .heal()
                .pass(3000);

        assertThat(story.all(Gained.class)).hasSize(2);
        assertThat(story.token()).isGreaterThan(token);
    }

    @Test
    void aNodeThatRestartsAloneNeverLeadsAGroupOfOne() {
        story.inject(crash(second), crash(third), restart(leader)).pass(10_000);

        assertThat(story.all(Gained.class)).hasSize(1);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void aCrashedLeaderIsReplacedWithinOnePromise(int seed) {
        Story crashing = Story.led(seed % 2 == 0 ? 3 : 5, seed);
        Duration crashed = crashing.now();

        crashing.inject(crash(crashing.leader())).pass(2000);

        assertThat(crashing.last(Gained.class).at().minus(crashed)).isPositive().isLessThan(FAILOVER);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aCleanHandoverWaitsForNoTimer(boolean leaves) {
        story.give(leader, leaves ? new Request.Leave() : new Request.Resign("main"))
                .pass(1000);

        assertThat(story.leader()).isNotEqualTo(leader);
        assertThat(story.last(Gained.class).at().minus(story.last(Lost.class).at()))
                .isLessThan(Duration.ofMillis(5));
    }

    @Test
    void fiveThatSplitThreeAndTwoEndWithOneLeaderHoweverTheyMerge() {
        for (int seed = 0; seed < 20; seed++) {
            Story five = Story.led(5, seed);
            int first = five.leader();
            five.inject(partition(first, (first + 1) % 5))
                    .pass(740)
                    .inject(Faults.reorder(Links.all()).by(Duration.ofMillis(40)))
                    .pass(8L * seed)
                    .heal()
                    .inject(Faults.reorder(Links.all()).by(Duration.ofMillis(40)))
                    .pass(3000);

            assertThat(five.all(Gained.class)).hasSize(five.all(Lost.class).size() + 1);
            assertThat(IntStream.range(0, 5).mapToObj(five::charterAt))
                    .allMatch(known ->
                            requireNonNull(known.charter().terms().get("main")).token() == five.token());
        }
    }

    @Test
    void nobodyGainsWhileTheVotesOfARaceAreLost() {
        var racing = new Story(Leases.leadership().with("handovers", 0), 3, 1);

        racing.inject(Faults.lose(Links.all()).ofType(Message.Motion.class)).pass(3000);
        assertThat(racing.all(Gained.class)).isEmpty();
        assertThat(racing.heal().pass(1000).all(Gained.class)).hasSize(1);
    }

    @Test
    void tokensRiseThroughARestartOfEveryNode() {
        story.inject(restart(0), restart(1), restart(2)).pass(3000);

        assertThat(story.token()).isGreaterThan(token);
    }

    private void assertUndisturbed() {
        assertThat(story.all(Lost.class)).isEmpty();
        assertThat(story.highestEpoch()).isEqualTo(token);
    }
}
