package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.election.Leader;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.network.Ids;
import dev.hustings.network.Network;
import dev.hustings.protocol.Protocol;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.Mesh;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class M2Test {
    private static final M2 TOLD_SIDE_TWO = new M2(OptionalInt.of(2));

    @Test
    void everyScheduleElectsOnSideTwoWithThreeDeadLinks() {
        var mesh = new Mesh(2);
        var scenario = Scenario.of(
                Network.of(Meshes.m2(), mesh).withIds(Ids.ASCENDING), Faults.dead(Links.parse("0-1,1-0,1-3", mesh)));

        assertThat(Checker.of(scenario).run().kind()).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void aValueThatPassesItsOwnerDoesNotMeasureTheRing() {
        long[] row = {1, 0, 3, 2, 4};
        long[] ids = IntStream.range(0, 25)
                .mapToLong(at -> 10L * (at / 5) + row[at % 5])
                .toArray();

        for (Run run :
                Run.many(10, Scenario.of(Network.of(Meshes.m2(), new Mesh(5)).withIds(ids)))) {
            run.assertCompleted();
            assertThat(run.sent("Size", "")).containsOnly("Size[side=5]");
        }
    }

    @Test
    void aLostTokenDoesNotGiveAFalseSize() {
        Fault losingTokens = Faults.lose(Links.all()).ofType(Dg.Token.class).withRate(0.15);

        assertThat(Run.many(100, Scenario.of(Meshes.m2(), new Mesh(4), losingTokens)))
                .flatMap(run -> run.sent("Size", ""))
                .containsOnly("Size[side=4]");
    }

    @Test
    void columnsWhoseWinnersAreInDifferentRowsAnnounceTheSameLeader() {
        var network = Network.of(Meshes.m2(), new Mesh(3)).withIds(20, 21, 22, 30, 31, 32, 10, 11, 12);
        List<Run> runs = Run.many(200, Scenario.of(network));

        runs.forEach(Run::assertCompleted);
        assertThat(runs)
                .as("some run has a column that starts gathering from less than the leader")
                .anyMatch(run -> run.outcome().result().leader() >= 30
                        && !run.sent("Gather[best=2", "hopsLeft=2]").isEmpty());
    }

    @Test
    void aRowAgreesOnItsCandidateInThreeMessagesAProcessor() {
        var sent = Simulator.run(Scenario.of(Meshes.m2(), new Mesh(32)).withSeed(1))
                .traffic()
                .byType();

        assertThat(Stream.of("Prepare", "Vote", "Verdict").map(sent::get))
                .allSatisfy(count -> assertThat(count).isBetween(31L, 32L * 31));
    }

    @Test
    void withoutTheVetoColumnsElectTwice() {
        assertElectsTwice(Variants.tampered(
                TOLD_SIDE_TWO,
                (me, message) -> message instanceof HElection.Prepare ? withStatus(me, new HElection.Open()) : me));
    }

    @Test
    void withoutHoldingTheQuestionUntilTheVerdictColumnsElectTwice() {
        assertElectsTwice(Variants.tampered(
                TOLD_SIDE_TWO,
                (me, message) -> message instanceof VElection.Gather && me.row().status() instanceof HElection.Prepared
                        ? withStatus(me, new HElection.Open())
                        : me));
    }

    @Test
    void aRowWithTwoDeadLinksRelaysForTheColumns() {
        var mesh = new Mesh(2);
        var network = Network.of(Meshes.m2(), mesh).withIds(Ids.DESCENDING);

        for (Run run : Run.many(50, Scenario.of(network, Faults.dead(Links.parse("0-1,1-0", mesh))))) {
            run.assertCompleted();
            assertThat(run.outcome().result().leader()).as("from the other row").isIn(1L, 2L);
            assertThat(run.outcome().result().informed()).isEqualTo(4);
        }
    }

    @Test
    void processorsThatAreToldTheSideDoNotMeasureIt() {
        Run run = Run.of(Scenario.of(Meshes.m2().with("side", 6), new Mesh(6), Faults.dead(Links.random(11)))
                .withSeed(1));

        run.assertCompleted();
        assertThat(run.outcome().traffic().byType()).doesNotContainKeys("Token", "Size");
    }

    private static void assertElectsTwice(Protocol<M2.State, Message, Leader> broken) {
        assertThat(fuzzOnSideTwo(TOLD_SIDE_TWO).failure()).isEmpty();
        assertThat(fuzzOnSideTwo(broken).toString()).contains("violated", "two leaders");
    }

    private static FuzzReport<ElectionResult> fuzzOnSideTwo(Protocol<M2.State, Message, Leader> protocol) {
        return Fuzzer.of(Scenario.of(Variants.algorithm(protocol, 0), new Mesh(2))
                        .withSeed(1))
                .run(2_000);
    }

    private static M2.State withStatus(M2.State me, HElection.Status status) {
        return new M2.State(me.size(), me.row().with(status), me.column());
    }
}
