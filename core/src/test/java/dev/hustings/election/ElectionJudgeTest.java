package dev.hustings.election;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Topology;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ElectionJudgeTest {
    private static final Topology RING = Topology.ring(4);

    /** Ids 10 to 40, with positions 1 and 2 cut off from 3 and 0. */
    private static Lineup split(int... initiators) {
        var starters = new BitSet();
        IntStream.of(initiators).forEach(starters::set);
        return new Lineup(RING, new long[] {10, 20, 30, 40}, starters, List.of(RING.channel(0, 1), RING.channel(2, 3)));
    }

    @Test
    void aSecondLeaderBreaksUniquenessHoweverLateItComes() {
        var judge = Election.ONE_LEADER.judge(split(0));
        IntStream.range(0, 4)
                .forEach(position ->
                        assertThat(judge.observe(position, new Leader(40))).isEmpty());

        assertThat(judge.waiting(position -> false)).isEmpty();
        assertThat(judge.observe(2, new Leader(30)).map(Violation::property)).hasValue(Election.UNIQUENESS);
        assertThat(judge.result().leaders()).containsExactly(30L, 40L);
    }

    @Test
    void aLeaderMustBeSomebody() {
        assertThat(Election.ONE_LEADER
                        .judge(split(0))
                        .observe(0, new Leader(99))
                        .map(Violation::property))
                .hasValue(Election.VALIDITY);
    }

    @Test
    void aComponentsLeaderMustBeInIt() {
        var judge = Election.LEADER_PER_COMPONENT.judge(split(0, 1));

        assertThat(judge.observe(0, new Leader(40))).isEmpty();
        assertThat(judge.observe(1, new Leader(40)).map(Violation::property)).hasValue(Election.VALIDITY);
    }

    @Test
    void aComponentWithoutAnInitiatorOwesNoLeader() {
        assertThat(Election.LEADER_PER_COMPONENT.judge(split(1)).waiting(position -> false))
                .containsExactly(1, 2);
    }

    @Test
    void thoseCutOffFromTheLeaderAreListedAndNotAwaited() {
        var judge = Election.ONE_LEADER_WHERE_REACHABLE.judge(split(0, 1));
        judge.observe(0, new Leader(40));

        assertThat(judge.waiting(position -> false)).containsExactly(3);
        assertThat(judge.result().undecided()).containsExactly("1", "2");
    }
}
