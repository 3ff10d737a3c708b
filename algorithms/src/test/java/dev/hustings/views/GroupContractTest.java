package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.multicast.Multicast;
import dev.hustings.multicast.Payload;
import dev.hustings.network.Horizon;
import dev.hustings.network.Network;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Values;
import dev.hustings.views.GroupEvent.Installed;
import dev.hustings.views.GroupEvent.Reason;
import dev.hustings.views.GroupEvent.Refused;
import dev.hustings.views.GroupEvent.Sent;
import dev.hustings.views.Views.Membership;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What both protocols promise their applications. */
class GroupContractTest {
    private static final String THREE = "p0 p1 p2";
    private static final String FIVE = "p0 p1 p2 p3 p4";

    @Retention(RetentionPolicy.RUNTIME)
    @ParameterizedTest
    @EnumSource(Membership.class)
    @interface Both {}

    @Both
    void aLoneMessageWaitsForNoBatch(Membership kind) {
        var group = new SimulatedGroup(kind, 3);
        Duration start = group.now();

        group.multicast(1, "hello").until(() -> group.story(0).contains("hello"));

        assertThat(group.now().minus(start).dividedBy(SimulatedGroup.DELAY)).isOne();
    }

    @Both
    void survivorsAllDeliverWhatOneOfThemGotFromASenderThatCrashed(Membership kind) {
        var group = new SimulatedGroup(kind, 3).inject(Faults.cut(Links.oneWay(2, 0)));

        group.multicast(2, "a", "b")
                .untilSent(2, GroupMessage.Ack.class)
                .inject(Faults.crash(2))
                .settle();

        assertThat(group.story(0))
                .containsExactly("[p0 p1 p2]", "a", "b", "[p0 p1]")
                .isEqualTo(group.story(1));
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void aFlushByAnyMemberComesAfterAllThatItMulticastBefore(Membership kind) {
        var group = new SimulatedGroup(kind, 3, "window=1");

        group.multicast(2, "a", "b", "c").give(2, GroupRequest.FLUSH).settle();

        assertThat(group.story(0)).containsExactly("[p0 p1 p2]", "a", "b", "c", "[p0 p1 p2]");
    }

    @Both
    void eachSideOfAPartitionGoesOnAndTheyMergeOnHeal(Membership kind) {
        var group = new SimulatedGroup(kind, 5).inject(Faults.partition(0, 1)).settle();

        group.multicast(0, "left").multicast(4, "right").settle().heal().settle();

        assertThat(group.story(1)).containsExactly("[" + FIVE + "]", "[p0 p1]", "left", "[" + FIVE + "]");
        assertThat(group.story(2)).containsExactly("[" + FIVE + "]", "[p2 p3 p4]", "right", "[" + FIVE + "]");
        assertThat(group.events(2, Installed.class).get(2).newcomers())
                .containsExactly(Member.first(0), Member.first(1));
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void aMemberCutOffForFiveMinutesMergesBackWithinFiveTicks(Membership kind) {
        var group = new SimulatedGroup(kind, 3).inject(Faults.partition(2)).run(Duration.ofMinutes(5));

        group.heal().run(SimulatedGroup.TICK.multipliedBy(5));

        assertThat(group.views(2)).containsExactly(THREE, "p2", THREE);
    }

    @Both
    void aQuickRestartIsANewIncarnationThatIgnoresOldTrafficAndIsNeverAlone(Membership kind) {
        var group = new SimulatedGroup(kind, 3).inject(Faults.hold(Links.oneWay(1, 0)));
        group.multicast(1, "old").untilSent(2, GroupMessage.Data.class);

        group.inject(Faults.restart(0)).multicast(0, "early").heal().settle();

        assertThat(group.story(0)).containsExactly("[p0 p1 p2]", "[p0.1 p1 p2]", "early");
        assertThat(group.story(2)).containsExactly("[p0 p1 p2]", "old", "[p1 p2]", "[p0.1 p1 p2]", "early");
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void aRestartedProcessThatIsCutOffWaitsRatherThanFoundAGroupOfOne(Membership kind) {
        var group = new SimulatedGroup(kind, 3).inject(Faults.partition(0), Faults.restart(0));

        assertThat(group.give(0, GroupRequest.FLUSH).settle().views(0)).containsExactly(THREE);
        assertThat(group.heal().settle().views(0)).containsExactly(THREE, "p0.1 p1 p2");
    }

    @Both
    void anOutsiderIsLeftAloneUntilItJoins(Membership kind) {
        var group = new SimulatedGroup(kind, 3, "founders=2")
                .multicast(2, "too soon")
                .multicast(0, "before")
                .settle();

        group.give(2, GroupRequest.JOIN).multicast(2, "hello").settle();

        assertThat(group.events(2, Refused.class)).containsExactly(refused("too soon", Reason.NOT_A_MEMBER));
        assertThat(group.story(2)).containsExactly("[p0 p1 p2]", "hello");
        assertThat(group.story(1)).containsExactly("[p0 p1]", "before", "[p0 p1 p2]", "hello");
    }

    @Both
    void aLeaverIsHeardOutAndWaitsForNoTimeout(Membership kind) {
        var group = new SimulatedGroup(kind, 3, "window=1");
        Duration start = group.now();

        group.multicast(0, "a", "b")
                .give(0, GroupRequest.LEAVE)
                .multicast(0, "c")
                .settle();

        assertThat(group.story(1)).containsExactly("[p0 p1 p2]", "a", "b", "[p1 p2]");
        assertThat(group.delaysToInstall(start)).isLessThan(12);
        assertThat(group.events(0, Refused.class)).containsExactly(refused("c", Reason.NOT_A_MEMBER));
        assertThat(group.give(0, GroupRequest.JOIN).settle().view(1)).isEqualTo("p0.0.1 p1 p2");
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void aSenderThatOutrunsTheGroupIsRefusedAndLosesNothingThatWasTaken(Membership kind) {
        var group = new SimulatedGroup(kind, 3, "window=1", "backlog=2");

        group.inject(Faults.crash(2)).multicast(0, "a", "b", "c", "d").settle();

        assertThat(group.events(0, Refused.class)).containsExactly(refused("d", Reason.BACKLOG_FULL));
        assertThat(group.events(0, Sent.class)).containsExactly(new Sent(1), new Sent(2));
        assertThat(group.story(1)).containsExactly("[p0 p1 p2]", "a", "[p0 p1]", "b", "c");
    }

    @Both
    void anOversizedPayloadIsRefusedToItsSender(Membership kind) {
        var group = new SimulatedGroup(kind, 2, "max-payload=4")
                .multicast(0, "large", "fits")
                .settle();

        assertThat(group.events(0, Refused.class)).containsExactly(refused("large", Reason.TOO_LARGE));
        assertThat(group.story(1)).containsExactly("[p0 p1]", "fits");
    }

    @Both
    void aListThatNoBacklogCouldHoldIsTooLarge(Membership kind) {
        Multicast three = Multicast.of(Payload.of("a"), Payload.of("b"), Payload.of("c"));

        var group = new SimulatedGroup(kind, 2, "backlog=2").give(0, three).settle();

        assertThat(group.events(0, Refused.class)).containsExactly(new Refused(three.payloads(), Reason.TOO_LARGE));
    }

    @Test
    void onlyGroupsForApplicationsHaveNoHorizon() {
        assertThat(List.of(
                        Views.strongForApplications().with("backlog", 9), Views.quasiForApplications(), Views.strong()))
                .map(algorithm -> Network.of(algorithm, Topology.complete(3)).horizon())
                .containsExactly(Horizon.NEVER, Horizon.NEVER, Horizon.DEFAULT);
    }

    @Test
    void aLongBacklogOfLargeMessagesGoesOutOneToABatch() {
        var group = new SimulatedGroup(Membership.QUASI, 2, "backlog=20000");
        var large = new Payload(new byte[40_000]);

        group.give(0, new Multicast(Collections.nCopies(20_000, large)));
        group.run(Duration.ofSeconds(6));

        assertThat(group.events(0, Sent.class)).hasSize(20_000).containsOnly(new Sent(1));
    }

    @Both
    void aBurstCrossesALossyLinkOnceAndInOrder(Membership kind) {
        String[] texts =
                IntStream.range(0, 2000).mapToObj(i -> i + "x".repeat(1000)).toArray(String[]::new);
        var group = new SimulatedGroup(kind, 3);
        group.inject(
                Faults.lose(Links.all()).ofType(GroupMessage.Data.class).withRate(0.3),
                Faults.duplicate(Links.all()).withRate(0.3),
                Faults.reorder(Links.all()).withRate(0.3));

        group.multicast(0, texts).settle().settle();

        assertThat(group.story(2).subList(1, group.story(2).size())).isEqualTo(List.of(texts));
        assertThat(group.sent(GroupMessage.Data.class)).as("batching").isLessThan(texts.length / 2);
    }

    @Both
    void twoQuickChangesAndACrashInMidStreamKeepViewsInOrderAndSetsEqual(Membership kind) {
        var group = new SimulatedGroup(kind, 4);
        for (int round = 0; round < 30; round++) {
            for (int sender = 0; sender < 4; sender++) {
                group.multicast(sender, sender + ":" + round);
            }
            switch (round) {
                case 5, 14 -> group.give(3, GroupRequest.FLUSH);
                case 17 -> group.inject(Faults.crash(0));
                default -> {}
            }
            group.run(SimulatedGroup.DELAY);
        }

        group.settle();

        assertThat(group.views(1)).hasSizeGreaterThan(2).endsWith("p1 p2 p3").isEqualTo(group.views(2));
        assertThat(group.story(1))
                .containsExactlyInAnyOrderElementsOf(group.story(3))
                .contains("1:29", "2:29", "3:29");
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void aMemberThatCanSendButNotReceiveCostsOneViewChange(Membership kind) {
        var group = new SimulatedGroup(kind, 3).inject(Faults.cut(Links.oneWay(1, 0)), Faults.cut(Links.oneWay(2, 0)));

        group.run(Duration.ofSeconds(20));

        assertThat(group.views(1)).containsExactly(THREE, "p1 p2");
        assertThat(group.views(0)).containsExactly(THREE, "p0");
    }

    @Both
    void theHealthyEndUpTogetherAfterOneMemberAccusesThemAndExits(Membership kind) {
        var group = new SimulatedGroup(kind, 5).inject(Faults.suspect(0, 1), Faults.suspect(0, 2));

        group.settle().inject(Faults.crash(0)).settle();

        assertThat(IntStream.range(1, 5).mapToObj(group::view)).containsOnly("p1 p2 p3 p4");
        assertThat(group.broken()).isEmpty();
    }

    @Both
    void stateStaysFlatOverManyMessagesAndViewsWithAMemberDown(Membership kind) {
        var group = new SimulatedGroup(kind, 4)
                .give(0, GroupRequest.FLUSH)
                .settle()
                .inject(Faults.crash(3))
                .settle();
        var burst = new Multicast(LongStream.range(0, 200).mapToObj(Payload::of).toList());
        List<Long> sizes = new ArrayList<>();
        for (int round = 0; round < 200; round++) {
            group.give(0, burst).give(1, burst).give(2, burst).give(round % 3, GroupRequest.FLUSH);
            sizes.add(size(group.run(SimulatedGroup.TICK.multipliedBy(2)).state(1)));
        }

        assertThat(group.views(1)).hasSize(203);
        assertThat(Collections.max(sizes)).isLessThanOrEqualTo(Collections.max(sizes.subList(0, 20)));
    }

    /** How many values can be reached from this one. */
    private static long size(@Nullable Object value) {
        Collection<?> parts = List.of();
        if (value instanceof Collection<?> items) {
            parts = items;
        } else if (value instanceof Map<?, ?> map) {
            parts = map.values();
        } else if (value instanceof Optional<?> optional) {
            parts = optional.stream().toList();
        } else if (value != null) {
            parts = Values.fields(value).values();
        }
        return 1 + parts.stream().mapToLong(GroupContractTest::size).sum();
    }

    private static Refused refused(String text, Reason reason) {
        return new Refused(List.of(Payload.of(text)), reason);
    }
}
