package dev.hustings.ring;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Traffic;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.testkit.HustingsTestKit;
import dev.hustings.topology.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Exact leaders and counts. Election messages leave the declarations out. */
class GoldenValuesTest {
    private static final String FIGURE_5 = "9 1 8 11 5 7 13 4 10 3 6 12 2";
    private static final List<Algorithm<ElectionResult>> UNIDIRECTIONAL = List.of(
            Rings.leLann(), Rings.d(), Rings.changRoberts(), Rings.peterson(), Rings.dkr(), Rings.dg(), Rings.dgs());

    @RegisterExtension
    static final HustingsTestKit ACTORS = HustingsTestKit.onActors();

    @ParameterizedTest
    @CsvSource({
        "7,               7/1 7/1 7/1 7/1 7/1 7/1 7/1",
        "1 2,             2/4 2/4 2/3 2/4 2/6 2/4 2/3",
        "1 3 2,           3/9 3/9 3/6 3/6 3/9 2/9 2/6",
        "1 4 2 5 3,       5/25 5/15 5/11 5/15 5/25 4/20 4/13",
        "8 7 6 5 4 3 2 1, 8/64 8/64 8/36 8/16 8/24 2/24 2/21",
        FIGURE_5 + ", 13/169 13/52 13/38 13/78 13/91 10/65 10/44"
    })
    void unidirectionalLeadersAndCountsDependOnlyOnTheRing(String ids, String expected) {
        for (Initiators initiators : List.of(Initiators.ALL, Initiators.at(0))) {
            String found = UNIDIRECTIONAL.stream()
                    .map(algorithm ->
                            ACTORS.start(Scenario.of(ring(algorithm, ids).withInitiators(initiators))))
                    .map(run -> leaderAndCount(run.expectOneLeader().outcome()))
                    .collect(joining(" "));

            assertThat(found).isEqualTo(expected);
        }
    }

    @Test
    void dgsElectsTenOnFigureFiveIn44MessagesAnd13Declarations() {
        Traffic traffic = ACTORS.start(Scenario.of(ring(Rings.dgs(), FIGURE_5)))
                .expectLeader(10)
                .knownToAll()
                .outcome()
                .traffic();

        assertThat(traffic.byType()).containsOnly(Map.entry("Token", 44L), Map.entry("Declare", 13L));
    }

    @Test
    void overAllRingsOfSevenDgsCostsExactlyWhatChangRobertsDoes() {
        List<String> rings =
                orders(List.of(2, 3, 4, 5, 6, 7)).map(rest -> "1" + rest).toList();

        List<Long> sums = UNIDIRECTIONAL.stream()
                .map(algorithm -> rings.stream()
                        .mapToLong(ids -> electionMessages(Simulator.run(Scenario.of(ring(algorithm, ids)))))
                        .sum())
                .toList();

        assertThat(rings).hasSize(720);
        assertThat(sums).containsExactly(35_280L, 19_943L, 13_068L, 17_675L, 24_752L, 17_675L, 13_068L);
    }

    @ParameterizedTest
    @CsvSource({
        "7,         1, 7/0 7/0 7/0 7/0",
        "1 2,       2, 2/10 2/7 2/6 2/5",
        "1 4 2 5 3, 3, 5/40 5/34 5/49 5/40",
        FIGURE_5 + ", 7, 13/179 13/142 13/310 13/237",
        FIGURE_5 + ", 13, 13/223 13/184 13/197 13/160"
    })
    void r1AndR2UnderGlobalFifoHealthyAndWithTheLastLinkDead(String ids, int lower, String expected) {
        int size = ids.split(" ", -1).length;
        List<String> found = new ArrayList<>();
        for (var algorithm : List.of(Rings.r1(lower, size), Rings.r2(lower))) {
            for (List<Fault> faults : List.of(List.<Fault>of(), List.of(Faults.deadLink(size - 1, 0)))) {
                var outcome = Simulator.run(new Scenario<>(ring(algorithm, ids), faults), Scheduler.Order.FIFO);
                found.add(leaderAndCount(outcome));
                assertThat(outcome.traffic().declarations()).isEqualTo(size + 1);
            }
        }

        assertThat(String.join(" ", found)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({"2, 10, 6", "3, 24, 17", "4, 43, 33"})
    void worstCasesOfR1AndR2OverAllRingsBoundsFaultsAndSchedules(int size, int r1, int r2) {
        assertThat(IntStream.rangeClosed(size / 2 + 1, size)
                        .mapToLong(lower -> worstCase(Rings.r1(lower, size), size))
                        .max())
                .hasValue(r1);
        assertThat(IntStream.rangeClosed(1, size)
                        .mapToLong(lower -> worstCase(Rings.r2(lower), size))
                        .max())
                .hasValue(r2);
    }

    private static long worstCase(Algorithm<ElectionResult> algorithm, int size) {
        var verdict = Checker.of(Scenario.of(algorithm, Topology.ring(size)))
                .overAllIds()
                .overDeadLinks(1)
                .countingMessages()
                .run();
        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
        return verdict.mostMessages().orElseThrow() - (size + 1);
    }

    private static Network<ElectionResult> ring(Algorithm<ElectionResult> algorithm, String ids) {
        return Network.of(algorithm, Topology.ring(ids.split(" ", -1).length))
                .withIds(Ids.parse(ids))
                .withSeed(1);
    }

    private static String leaderAndCount(Outcome<ElectionResult> outcome) {
        return outcome.result().leader() + "/" + electionMessages(outcome);
    }

    private static long electionMessages(Outcome<?> outcome) {
        return outcome.traffic().messages() - outcome.traffic().declarations();
    }

    private static Stream<String> orders(List<Integer> ids) {
        return ids.isEmpty()
                ? Stream.of("")
                : ids.stream()
                        .flatMap(first -> orders(ids.stream()
                                        .filter(id -> !id.equals(first))
                                        .toList())
                                .map(rest -> " " + first + rest));
    }
}
