package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.protocol.Protocol;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Mesh;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class M1Test {
    @Test
    void everyScheduleElectsOnSideTwoWhateverTheIdsAndTheDeadLink() {
        var verdict = Checker.of(Scenario.of(Meshes.m1(1), new Mesh(2)))
                .overAllIds()
                .overDeadLinks(1)
                .run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
        assertThat(verdict.networks())
                .as("6 orders of ids, up to symmetry, and 9 sets of dead links")
                .isEqualTo(54);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 4", "2, 6", "3, 7", "7, 10"})
    void dgRunsUntilOneProcessorInTPlusOneSquaredIsLeft(int t, int phases) {
        assertThat(BuildSeg.phases(t)).isEqualTo(phases);
    }

    @Test
    void aValueThatPassesItsOwnerMakesNoSecondHead() {
        // Tokens travel upwards, so each column reads 1, 0, 3, 2, 4 from the bottom.
        long[] column = {4, 2, 3, 0, 1};
        long[] ids = IntStream.range(0, 25)
                .mapToLong(at -> 10L * (at % 5) + column[at / 5])
                .toArray();
        var network = Network.of(Meshes.m1(4), new Mesh(5)).withIds(ids);

        for (Run run : Run.many(20, Scenario.of(network))) {
            run.assertCompleted();
            assertThat(run.sent("Build[", "hops=1]"))
                    .map(build -> Long.parseLong(build.replaceAll("\\D+(\\d+).*", "$1")) / 10)
                    .as("the columns of the heads")
                    .isNotEmpty()
                    .doesNotHaveDuplicates();
        }
    }

    @Test
    void noSingleDeadLinkStopsBothTracksOfALoneSegmentOnSideThree() {
        var mesh = new Mesh(3);
        var network = Network.of(Variants.algorithm(Variants.readyMadeSegments(1), 1), mesh)
                .withInitiators(Initiators.at(3));

        LongStream.range(0, mesh.linkCount())
                .mapToObj(mesh::link)
                .filter(link -> !link.equals(mesh.channel(0, 3)))
                .flatMap(link -> Run.many(3, Scenario.of(network, Faults.dead(Links.of(List.of(link), mesh)))).stream())
                .forEach(Run::assertCompleted);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 4, 5, 7, 8})
    void aTrackWithADeadLinkDoesNotStopARivalForNothing(int rival) {
        assertThat(fuzz(Variants.readyMadeSegments(1), 3, 1, 150, 0, rival).failure())
                .isEmpty();
    }

    @Test
    void ofTwoSegmentsThatDrawCrossesOnlyOneGoesOn() {
        List<Run> runs = Run.many(100, twoSegmentsOnSideFour(Variants.readyMadeSegments(1)));

        runs.forEach(Run::assertCompleted);
        assertThat(runs).anyMatch(run -> headsDrawingCrosses(run, 1) == 2);
        assertThat(runs).allMatch(run -> headsDrawingCrosses(run, 2) == 1);
    }

    @Test
    void aHeadThatForgetsHavingYieldedGoesOnBesideTheWinner() {
        var forgetful = Variants.tampered(
                Variants.readyMadeSegments(1),
                (me, message) -> me instanceof Mark mark && mark.parent() == null
                        ? Mark.fresh(mark.rank(), mark.head(), null)
                        : me);
        var network = Network.of(Variants.algorithm(forgetful, 0), new Mesh(2)).withInitiators(Initiators.at(0, 3));

        assertThat(Run.many(100, twoSegmentsOnSideFour(forgetful))).anyMatch(run -> headsDrawingCrosses(run, 2) == 2);
        assertThat(Checker.of(Scenario.of(network)).overAllIds().run().toString())
                .contains("violated", "two leaders");
    }

    @Test
    void everyColumnCanMakeASegmentWhenTIsNearlyTheSide() {
        var network = Network.of(Meshes.m1(7), new Mesh(8)).withIds(Ids.ASCENDING);
        var traffic = Simulator.run(Scenario.of(network), Scheduler.Order.FIFO).traffic();

        assertThat(traffic.byType()).containsEntry("Built", 8L * 7);
    }

    @ParameterizedTest
    @CsvSource({"2, 2", "3, 4", "4, 4", "5, 5", "8, 6"})
    void theLeaderDrawsEnoughCrossesToHalveEveryProcessorDownToOne(int side, int phases) {
        Run run = Run.of(Scenario.of(Meshes.m1(side - 1), new Mesh(side)).withSeed(1));

        assertThat(headsDrawingCrosses(run, phases)).isOne();
        assertThat(headsDrawingCrosses(run, phases + 1)).isZero();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3})
    void oneInitiatorWakesAnIntactColumnWhicheverLinksAroundItAreDead(int t) {
        var mesh = new Mesh(4);
        var network = Network.of(Meshes.m1(t), mesh).withInitiators(Initiators.at(5));

        for (int ports = 0; ports < 16; ports++) {
            if (Integer.bitCount(ports) == t) {
                List<Channel> dead = BitSet.valueOf(new long[] {ports}).stream()
                        .mapToObj(port -> new Channel(5, port))
                        .toList();
                Run.many(3, Scenario.of(network, Faults.dead(Links.of(dead, mesh))))
                        .forEach(Run::assertCompleted);
            }
        }
    }

    @ParameterizedTest
    @CsvSource({"16, 40", "32, 10", "64, 3", "128, 1", "256, 1"})
    void sendsAtMostFifteenMessagesAProcessorOnAverageAgainstOneDeadLink(int side, int seeds) {
        var scenario = Scenario.of(Meshes.m1(), new Mesh(side), Faults.dead(Links.random(1)));
        var outcomes = IntStream.range(0, seeds)
                .mapToObj(seed -> Simulator.run(scenario.withSeed(seed)))
                .toList();

        assertThat(outcomes).allMatch(Outcome::isCompleted);
        assertThat(outcomes.stream()
                        .mapToLong(outcome -> outcome.traffic().messages())
                        .sum())
                .isLessThanOrEqualTo(15L * side * side * seeds);
    }

    private static FuzzReport<ElectionResult> fuzz(
            Protocol<?, Message, Leader> protocol, int side, int deadLinks, int runs, int... heads) {
        var network = Network.of(Variants.algorithm(protocol, deadLinks), new Mesh(side))
                .withInitiators(Initiators.at(heads))
                .withSeed(1);
        return Fuzzer.of(Scenario.of(network)).run(runs);
    }

    private static Scenario<ElectionResult> twoSegmentsOnSideFour(Protocol<?, Message, Leader> protocol) {
        return Scenario.of(
                Network.of(Variants.algorithm(protocol, 0), new Mesh(4)).withInitiators(Initiators.at(4, 14)));
    }

    private static int headsDrawingCrosses(Run run, int phase) {
        return run.sent("MoveOn[rank=PostWrapAround[phase=" + phase + ",", "member=1]")
                .size();
    }
}
