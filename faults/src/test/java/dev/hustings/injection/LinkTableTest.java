package dev.hustings.injection;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.topology.Topology;
import java.util.List;
import org.junit.jupiter.api.Test;

class LinkTableTest {
    private static final List<Fault> ENDINGS = List.of(Faults.heal(Links.all()), Faults.trust(Links.all()));

    /** Going through all ten billion channels would not end. */
    @Test
    void endingAllSuspicionsAsksOnlyThoseWhoWereNamed() {
        LinkTable table = LinkTable.healthy(Topology.complete(100_000), false)
                .after(new Action(Faults.suspect(99_999, 0), false))
                .after(new Action(Faults.suspect(1, 0), false));

        assertThat(ENDINGS).allSatisfy(end -> assertThat(changedBy(end, table)).containsExactly(1, 99_999));
    }

    @Test
    void endingASweepingSuspicionTellsEveryone() {
        LinkTable table =
                LinkTable.healthy(Topology.complete(3), false).after(new Action(Faults.suspect(Links.all()), false));

        assertThat(ENDINGS).allSatisfy(end -> assertThat(changedBy(end, table)).containsExactly(0, 1, 2));
    }

    private static int[] changedBy(Fault fault, LinkTable table) {
        var action = new Action(fault, false);
        return table.after(action).changedMinds(table, action).toArray();
    }
}
