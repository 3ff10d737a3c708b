package dev.hustings.views;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.views.QuasiMessage.Report;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class QuasiTest {
    private static SimulatedGroup group(int size) {
        return new SimulatedGroup(Views.Membership.QUASI, size);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 12})
    void aFlushTakesTwoDelaysEvenWithMessagesInFlight(int size) {
        var group = group(size);
        Duration start = group.now();
        IntStream.range(0, size).forEach(sender -> group.multicast(sender, "from " + sender));

        group.give(1, GroupRequest.FLUSH).settle();

        assertThat(group.delaysToInstall(start)).isEqualTo(2);
        assertThat(group.story(0)).hasSize(size + 2).last().asString().startsWith("[");
    }

    @Test
    void aSuspicionBecomesAViewInTwoDelays() {
        var group = group(4).inject(Faults.crash(3));
        Duration start = group.now();

        group.inject(Faults.suspect(1, 3))
                .until(() -> IntStream.range(0, 3).allMatch(p -> group.views(p).size() == 2));

        assertThat(group.delaysToInstall(start)).isEqualTo(2);
    }

    @Test
    void aMemberCutOffAfterPledgingGoesOnAloneAndIsNamedInAViewThatItNeverInstalls() {
        var group = group(3).give(2, GroupRequest.FLUSH).untilSent(2, Report.class);

        group.inject(Faults.partition(2)).multicast(2, "goes on").settle();

        assertThat(group.story(2)).containsExactly("[p0 p1 p2]", "[p2]", "goes on");
        assertThat(group.views(0)).containsExactly("p0 p1 p2", "p0 p1 p2", "p0 p1");
        assertThat(group.broken()).isEmpty();
    }

    @Test
    void aMemberThatMissedAPledgeCatchesUpWithTheViewAndItsMessages() {
        var group = group(3).inject(Faults.cut(Links.oneWay(1, 2))).multicast(1, "m");
        group.give(1, GroupRequest.FLUSH).until(() -> group.views(1).size() == 2);

        group.heal().settle();

        assertThat(group.story(2)).containsExactly("[p0 p1 p2]", "m", "[p0 p1 p2]");
    }

    @Test
    void aViewIsGivenUpIfTheOnlyHolderOfItsMessagesCrashes() {
        var group = group(3).inject(Faults.lose(Links.around(2)).ofType(GroupMessage.Data.class));
        group.multicast(2, "m")
                .give(2, GroupRequest.FLUSH)
                .until(() -> group.views(2).size() == 2);

        group.inject(Faults.crash(2)).settle();

        assertThat(group.story(0)).containsExactly("[p0 p1 p2]", "[p0 p1]");
        assertThat(group.broken()).isEmpty();
    }

    @Test
    void aOneWayLinkDoesNotBlockAMergeForEver() {
        var group = group(3).inject(Faults.partition(2)).settle().heal();
        group.until(() -> group.state(0).change() instanceof QuasiStep.State state
                && state.pledge().isPresent());

        group.inject(Faults.cut(Links.oneWay(0, 2)), Faults.cut(Links.oneWay(1, 2)))
                .multicast(1, "m")
                .settle();

        assertThat(group.story(0)).contains("m");
        assertThat(group.view(0)).isEqualTo("p0 p1");
    }
}
