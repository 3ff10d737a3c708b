package dev.hustings.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.decision.Stance.Decided;
import dev.hustings.decision.Stance.Proposed;
import dev.hustings.decision.Stance.Recalled;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.topology.Topology;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DecisionTaskTest {
    private final Judge<Stance, Decisions> judge = DecisionTask.agreeingOn(2)
            .judge(new Lineup(
                    Topology.complete(4), new long[] {1, 2, 3, 4}, BitSet.valueOf(new long[] {0b0011}), List.of()));

    @Test
    void setAgreementAllowsSoManyValuesAndNoMore() {
        IntStream.range(0, 4).forEach(position -> judge.observe(position, new Proposed(position)));

        assertThat(judge.observe(0, new Decided(0))).isEmpty();
        assertThat(judge.observe(1, new Decided(1))).isEmpty();
        assertThat(judge.observe(2, new Decided(1))).isEmpty();
        assertThat(judge.observe(3, new Decided(3))).map(Violation::property).hasValue(DecisionTask.AGREEMENT);
        assertThat(judge.result().facts()).containsEntry("decisions", List.of(0, 1, 1, 3));
    }

    @Test
    void aDecisionMayBeRecalledButNeitherRepeatedNorChanged() {
        judge.observe(0, new Proposed("a"));
        judge.observe(1, new Proposed("b"));
        judge.observe(0, new Decided("a"));

        assertThat(judge.observe(0, new Recalled("a"))).isEmpty();
        assertThat(judge.observe(0, new Recalled("b"))).map(Violation::property).hasValue(DecisionTask.INTEGRITY);
        assertThat(judge.observe(0, new Decided("a"))).map(Violation::property).hasValue(DecisionTask.INTEGRITY);
    }

    @Test
    void initiatorsAndProposersOweADecisionUnlessTheyCrash() {
        judge.observe(3, new Proposed("a"));

        assertThat(judge.waiting(position -> position == 1)).containsExactly(0, 3);
    }
}
