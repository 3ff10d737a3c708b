package dev.hustings.chordal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.algorithm.FaultKind;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.fuzz.Trial;
import dev.hustings.injection.Plan;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.random.Dice;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Components;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Links that die in mid-run are outside the paper's model. A run may then stall, or name members that have since been cut
 * off. These tests pin what still holds.
 */
class MidRunCutsTest {
    private static final int RUNS = Integer.getInteger("hustings.runs", 400);

    static Stream<Arguments> networks() {
        return Stream.of(Chordal.chordal(), Chordal.chordalFast())
                .flatMap(algorithm -> Stream.of("ring:6", "chordal:12:3", "complete:6")
                        .map(topology -> Arguments.of(algorithm, Topology.parse(topology))));
    }

    @ParameterizedTest
    @MethodSource("networks")
    void noLinkThatStillWorksLeavesTheMembersOfALeader(Algorithm<MembershipResult> algorithm, Topology topology) {
        var dice = new Dice(1, "cuts");
        Map<Status, Integer> endings = new EnumMap<>(Status.class);
        for (int number = 0; number < RUNS; number++) {
            Trial<MembershipResult> trial = trial(algorithm, topology, number);
            List<Channel> severed =
                    new ArrayList<>(Plan.of(trial.scenario()).setup().lineup().deadLinks());
            List<Fault> cuts = new ArrayList<>();
            for (int cut = dice.below(4); cut >= 0; cut--) {
                Channel link = topology.link(dice.below(topology.linkCount()));
                severed.add(link);
                cuts.add(Faults.cut(link.from(), topology.receiver(link))
                        .reporting(dice.chance(0.8))
                        .afterMessages(1 + dice.below(8 * topology.size())));
            }
            Map<Integer, Membership> outputs = new TreeMap<>();
            var outcome = Simulator.run(trial.scenario().plus(cuts), trial.scheduler(), Runs.collecting(outputs));
            endings.merge(outcome.status(), 1, Integer::sum);

            assertNobodyIsClaimedTwice(outcome, outputs);
            var left = new Components(topology, severed);
            outputs.forEach((position, learnt) -> assertThat(IntStream.range(0, topology.size())
                            .filter(other -> left.of(other) == left.of(position))
                            .allMatch(other -> learnt.members().contains(other - position)))
                    .as("%s", outcome)
                    .isTrue());
        }
        assertThat(endings).containsKeys(Status.COMPLETED, Status.STALLED).doesNotContainKey(Status.INCOMPLETE);
    }

    @ParameterizedTest
    @MethodSource("networks")
    void twoLeadersNeverShareAMemberEvenIfCutsAreOneWayOrHeal(
            Algorithm<MembershipResult> algorithm, Topology topology) {
        int withRivals = 0;
        for (int number = 0; number < RUNS; number++) {
            Trial<MembershipResult> trial = trial(algorithm, topology, number, FaultKind.CUT, FaultKind.PARTITION);
            Map<Integer, Membership> outputs = new TreeMap<>();
            var outcome = Simulator.run(trial.scenario(), trial.scheduler(), Runs.collecting(outputs));

            assertNobodyIsClaimedTwice(outcome, outputs);
            if (outcome.status() == Status.VIOLATED) {
                assertThat(outcome.diagnosis().brokenAssumptions())
                        .as("%s", outcome)
                        .isNotEmpty();
            }
            withRivals += outcome.status() == Status.VIOLATED ? 1 : 0;
        }
        assertThat(withRivals)
                .as("runs that took a passing cut for a partition")
                .isPositive();
    }

    /** Every other run has few dead links, so that there are links left to cut. */
    private static Trial<MembershipResult> trial(
            Algorithm<MembershipResult> algorithm, Topology topology, int number, FaultKind... kinds) {
        var scenario = Scenario.of(algorithm, topology).withSeed(1);
        if (number % 2 == 0) {
            scenario = scenario.plus(List.of(Faults.dead(Links.random(number % 3))));
        }
        return Fuzzer.of(scenario).alsoDrawing(kinds).trial(number);
    }

    /** So at most one leader has a majority, and a leader that sees no partition is the only one. */
    private static void assertNobodyIsClaimedTwice(
            Outcome<MembershipResult> outcome, Map<Integer, Membership> outputs) {
        assertThat(outcome.diagnosis().cause()).as("%s", outcome).isEmpty();
        long[] ids = outcome.network().ids().assign(outcome.network().topology(), outcome.seed());
        Map<Integer, Membership> claims = new HashMap<>();
        outputs.forEach((position, learnt) -> {
            var claim = new Membership(learnt.leader(), learnt.members().seenFrom(-position));
            boolean consistent = claim.members().contains(position)
                    && claim.members().offsets().anyMatch(member -> ids[member] == claim.leader())
                    && claim.members()
                            .offsets()
                            .allMatch(member -> claims.computeIfAbsent(member, first -> claim)
                                    .equals(claim));
            assertThat(consistent).as("%s in %s", outputs, outcome).isTrue();
        });
    }
}
