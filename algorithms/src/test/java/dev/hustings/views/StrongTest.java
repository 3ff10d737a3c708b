package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.input.Text;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Topology;
import dev.hustings.views.GroupEvent.Blocked;
import dev.hustings.views.GroupEvent.Resumed;
import dev.hustings.views.StrongMessage.Gather;
import dev.hustings.views.StrongMessage.Yes;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StrongTest {
    private static SimulatedGroup group(int size) {
        return new SimulatedGroup(Views.Membership.STRONG, size);
    }

    @ParameterizedTest
    @CsvSource({"5, 0, 4", "5, 3, 5", "12, 0, 5"})
    void aFlushTakesFourDelaysWithOneMoreToAskTheLeaderOrToUseAHub(int size, int requester, int delays) {
        var group = group(size).multicast(1, "delivered, but only its sender knows");
        group.untilSent(size - 1, GroupMessage.Ack.class)
                .until(() -> group.state(1).traffic().awaited().isEmpty());
        Duration start = group.now();

        group.give(requester, GroupRequest.FLUSH).settle();

        assertThat(group.delaysToInstall(start)).isEqualTo(delays);
    }

    @Test
    void aMemberCutOffAfterVotingBlocksWhileTheOthersGoOnAndResumesOnHeal() {
        var group = group(3).give(0, GroupRequest.FLUSH).untilSent(2, Yes.class);

        group.inject(Faults.partition(2)).multicast(2, "waits").settle();

        assertThat(group.events(2, Blocked.class)).hasSize(1);
        assertThat(group.story(2)).containsExactly("[p0 p1 p2]");
        assertThat(group.views(0)).containsExactly("p0 p1 p2", "p0 p1 p2", "p0 p1");

        group.heal().settle();

        assertThat(group.events(2, Resumed.class)).hasSize(1);
        assertThat(group.story(2)).containsExactly("[p0 p1 p2]", "[p0 p1 p2]", "waits", "[p2]", "[p0 p1 p2]");
        assertThat(group.broken()).isEmpty();
    }

    @Test
    void aMajorityFinishesTheChangeOfALeaderThatCrashed() {
        var group = group(3).give(0, GroupRequest.FLUSH).untilSent(2, Yes.class);

        group.inject(Faults.crash(0)).settle();

        assertThat(group.views(1)).containsExactly("p0 p1 p2", "p1 p2");
        assertThat(group.events(1, Blocked.class)).isEmpty();
    }

    @Test
    void aRestartedMemberCastsNoSecondVoteSoLosingHalfOfAChangeBlocksForGood() {
        var group = group(2).give(0, GroupRequest.FLUSH).untilSent(1, Yes.class);

        group.inject(Faults.restart(0)).settle().settle();

        assertThat(group.events(1, Blocked.class)).hasSize(1);
        assertThat(group.events(1, Resumed.class)).isEmpty();
        assertThat(group.sent(StrongMessage.Resolution.class)).isZero();
    }

    @Test
    void aRunIsNotJudgedFinishedWhileAMemberHasYetToLearnOfItsNextView() {
        var scenario = Scenario.of(
                Views.strong().with("messages", 0),
                Topology.complete(2),
                Faults.partition(1).lasting(Duration.ofSeconds(1)),
                Faults.lose(Links.oneWay(1, 0)).ofType(StrongMessage.Poll.class),
                Faults.crash(1)
                        .onOutput(
                                GroupEvent.Installed.class,
                                installed -> !installed.newcomers().isEmpty()));

        var outcome = Simulator.run(scenario.withSeed(1));

        assertThat(outcome.isCompleted()).as("%s", outcome).isTrue();
        assertThat(outcome.result().blocked()).containsExactly(Member.first(0));
    }

    @Test
    void noPlanIsProposedUntilEveryMemberHoldsItsMessages() {
        var group = group(3).inject(Faults.lose(Links.around(2)).ofType(GroupMessage.Data.class));
        group.multicast(2, "only p2 has it").give(0, GroupRequest.FLUSH).untilSent(1, Gather.class);

        group.inject(Faults.crash(2)).settle();

        assertThat(group.story(0)).containsExactly("[p0 p1 p2]", "[p0 p1]").isEqualTo(group.story(1));
    }

    @ParameterizedTest
    @CsvSource({"0, '1,2', p1 p2 p3 p4", "4, '0', p0 p1 p2 p3", "0, '4', p1 p2 p3 p4"})
    void aMemberThatAccusesHealthyPeersCostsTheGroupOnlyItself(int accuser, String accused, String rest) {
        var group = group(5);
        Text.items(accused).forEach(peer -> group.inject(Faults.suspect(accuser, Integer.parseInt(peer))));

        group.run(Duration.ofSeconds(10)).inject(Faults.crash(accuser)).settle();

        assertThat(IntStream.range(0, 5).filter(position -> position != accuser).mapToObj(group::views))
                .containsOnly(List.of("p0 p1 p2 p3 p4", rest));
    }

    @Test
    void aBriefFalseSuspicionChangesNoView() {
        var group = group(3).inject(Faults.suspect(0, 1)).run(SimulatedGroup.TICK.multipliedBy(3));

        assertThat(group.heal().settle().views(1)).hasSize(1);
    }

    @Test
    void aMemberThatGoesDeafAsAChangeBeginsDoesNotKeepTheOthersFrozen() {
        var group = group(3).inject(Faults.cut(Links.oneWay(0, 2)), Faults.cut(Links.oneWay(1, 2)));

        group.give(0, GroupRequest.FLUSH).settle();

        assertThat(group.view(1)).isEqualTo("p0 p1");
    }
}
