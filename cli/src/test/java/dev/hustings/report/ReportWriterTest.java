package dev.hustings.report;

import static java.time.Duration.ofMillis;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.Election;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.injection.Plan;
import dev.hustings.leadership.Notice;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Violation;
import dev.hustings.replay.Trace;
import dev.hustings.ring.Rings;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportWriterTest {
    private static final int FIVE_MEGABYTES = 5_000_000;
    private static final Rumours PLAIN = new Rumours(3, number -> "r" + number);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "ring:5, ring, 5",
        "unoriented-ring:5, ring, 5",
        "mesh:2, grid, 8",
        "'chordal:8:3', chords, 16",
        "complete:5, complete, 10",
        "'graph:4:0-1,1-2,2-3,3-0', ring, 4",
        "'graph:4:0-1,1-2,1-3', force, 3",
        "complete:200, complete, 0"
    })
    void eachTopologyHasItsNaturalLayoutWithTheLinksThatCanBeSeen(String spec, String layout, int links) {
        Topology topology = Topology.parse(spec);

        Written report = Written.of(folder, PLAIN.algorithm(), topology);

        assertThat(report.text("/film/network/layout")).isEqualTo(layout);
        assertThat(report.list("/film/network/links")).hasSize(links);
        assertThat(report.number("/film/network/linksLeftOut")).isEqualTo(topology.linkCount() - links);
        assertThat(report.list("/film/steps")).hasSize((int) report.number("/steps"));
        assertThat(report.data().has("overview")).isFalse();
    }

    @Test
    void theSummaryKeepsTheLabelsOfAUsersOwnResult() {
        Written report = Written.of(folder, PLAIN.algorithm(), Topology.ring(4));

        assertThat(report.text("/heading/headline")).isEqualTo("rumours on ring:4");
        assertThat(report.text("/heading/lines/0/label")).isEqualTo("rumours-that-ended");
        assertThat(report.text("/heading/lines/0/text")).isEqualTo("4");
        assertThat(report.number("/messages/byType/Rumour")).isEqualTo(12);
    }

    @Test
    void linksChangeAsFaultsBeginAndEnd() {
        Written report = Written.of(
                folder,
                PLAIN.algorithm(),
                Topology.ring(6),
                Faults.deadLink(0, 1),
                Faults.hold(Links.oneWay(2, 1)).at(ofMillis(1)).lasting(ofMillis(1)),
                Faults.lose(Links.between(2, 3)).ofType(Rumours.Rumour.class).at(ofMillis(3)),
                Faults.partition(4).at(ofMillis(4)),
                Faults.heal(Links.all()).at(ofMillis(5)));

        assertThat(report.list("/film/linkChanges"))
                .map(change -> change.get(1) + " " + change.get(2).asText())
                .containsExactly(
                        "0 dead",
                        "1 held",
                        "1 healthy",
                        "2 faulty",
                        "3 cut",
                        "4 cut",
                        "0 healthy",
                        "2 healthy",
                        "3 healthy",
                        "4 healthy");
        assertThat(report.list("/marks/faults")).hasSize(6);
    }

    @Test
    void overlappingFaultsAddUpAndEachEndsOnlyItself() {
        Links link = Links.between(0, 1);
        Written report = Written.of(
                folder,
                PLAIN.algorithm(),
                Topology.ring(6),
                Faults.lose(link).at(ofMillis(1)).lasting(ofMillis(4)),
                Faults.hold(link).at(ofMillis(2)).lasting(ofMillis(1)),
                Faults.lose(link).at(ofMillis(4)).lasting(ofMillis(4)),
                Faults.hold(link).at(ofMillis(6)).lasting(ofMillis(1)));

        assertThat(report.list("/film/linkChanges"))
                .map(change -> change.get(2).asText())
                .containsExactly("faulty", "held", "faulty", "held", "faulty", "healthy");
    }

    @Test
    void theEndOfAFaultThatWasHealedLeavesALaterOneInForce() {
        Links link = Links.between(0, 1);
        Written report = Written.of(
                folder,
                PLAIN.algorithm(),
                Topology.ring(6),
                Faults.lose(link).at(ofMillis(1)).lasting(ofMillis(4)),
                Faults.heal(link).at(ofMillis(2)),
                Faults.lose(link).at(ofMillis(4)).lasting(ofMillis(4)),
                Faults.hold(link).at(ofMillis(6)).lasting(ofMillis(1)));

        assertThat(report.list("/film/linkChanges"))
                .map(change -> change.get(2).asText())
                .containsExactly("faulty", "healthy", "faulty", "held", "faulty", "healthy");
    }

    @Test
    void aLeaseMakesALeaderUntilItIsLost() {
        Lineup lineup = Plan.of(Scenario.of(PLAIN.algorithm(), Topology.ring(3)))
                .setup()
                .lineup();

        assertThat(Standing.of(new Notice.Gained("a", 7, ofMillis(1), ofMillis(2)), 0, lineup))
                .contains(new Standing("leads with token 7", true, true));
        assertThat(Standing.of(new Notice.Lost("a", 7), 0, lineup)).contains(new Standing("lost token 7", false, true));
    }

    @Test
    void theBreakingStepIsTheOneThatNamesASecondLeader() {
        var scenario = Scenario.of(
                Network.of(Rings.r1(2, 4), Topology.ring(4)).withIds(1, 2, 3, 4).force(), Faults.deadLink(3, 0));
        Verdict<?> verdict = Checker.of(scenario).run();
        Path file = folder.resolve("check.html");

        new ReportWriter(file).write(verdict, scenario);

        List<String> lines = verdict.counterexample().orElseThrow().lines();
        Written report = Written.read(file);
        assertThat(report.text("/breach/property")).isEqualTo(Election.UNIQUENESS);
        assertThat(lines.get(lines.size() - 1).strip())
                .startsWith(report.number("/breach/moment/step") + ". processor "
                        + report.number("/breach/moment/position"))
                .contains("outputs Leader");
    }

    @Test
    void aPropertyThatIsJudgedOnlyAtTheEndIsStillTracedToItsStep() {
        var scenario = Scenario.of(
                Network.of(Rumours.withQuota(4).build(PLAIN), Topology.ring(9)).withSeed(1));

        Written report = Written.of(folder, scenario);

        assertThat(report.number("/breach/moment/step"))
                .isEqualTo(numberOfStep(scenario, step -> !step.outputs().isEmpty(), 5));
    }

    @Test
    void theBoundIsBrokenByTheStepThatSendsOneTooMany() {
        var bounded = Rumours.withQuota(9).bound("7", (knowledge, lineup) -> 7).build(PLAIN);
        var scenario = Scenario.of(Network.of(bounded, Topology.ring(9)).withSeed(1));

        Written report = Written.of(folder, scenario);

        List<String> told = report.list("/breach/moment/lines").stream()
                .map(JsonNode::asText)
                .toList();
        assertThat(report.text("/breach/property")).isEqualTo(Violation.MESSAGE_BOUND);
        assertThat(report.number("/breach/moment/step")).isEqualTo(report.number("/steps"));
        assertThat(told.get(told.size() - 1)).contains("sends Rumour");
    }

    @Test
    void aProtocolThatThrowsBreaksAtThatStep() {
        var throwing = new Rumours(3, number -> "r".repeat(number > 4 || number < 0 ? -1 : 1));
        var scenario =
                Scenario.of(Network.of(throwing.algorithm(), Topology.ring(4)).withSeed(1));

        Written report = Written.of(folder, scenario);

        assertThat(report.text("/breach/property")).isEqualTo(Violation.NO_EXCEPTION);
        assertThat(report.number("/breach/moment/step"))
                .isEqualTo(numberOfStep(scenario, step -> step.cause() == Entry.Cause.RECEIVE, 1));
    }

    @Test
    void aMillionMessagesAmongAHundredThousandProcessorsAddUpInTheAggregates() {
        Written report = Written.of(
                folder, new Rumours(10, number -> "r").algorithm(), Topology.ring(100_100), Faults.deadLink(7, 8));

        List<JsonNode> cells = report.list("/overview/slices").stream()
                .flatMap(slice -> slice.get(2).valueStream())
                .toList();
        IntFunction<Long> total = column ->
                cells.stream().mapToLong(cell -> cell.get(column).asLong()).sum();
        assertThat(report.bytes()).isLessThan(FIVE_MEGABYTES);
        assertThat(report.data().has("film")).isFalse();
        assertThat(total.apply(1)).as("steps").isEqualTo(report.number("/steps"));
        assertThat(total.apply(2))
                .as("sent")
                .isEqualTo(report.number("/messages/total"))
                .isGreaterThan(1_000_000);
        assertThat(total.apply(3)).as("lost").isEqualTo(10);
        assertThat(total.apply(4)).as("in flight").isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"ring:144", "ring:1000", "mesh:13", "mesh:100"})
    void bandsCoverEachProcessorOnce(String spec) {
        Lineup lineup = Plan.of(Scenario.of(PLAIN.algorithm(), Topology.parse(spec)))
                .setup()
                .lineup();
        var bands = new Bands(lineup);

        int[] counted = new int[bands.count()];
        IntStream.range(0, lineup.size()).forEach(position -> counted[bands.of(position)]++);

        assertThat(Arrays.stream(counted).boxed())
                .containsExactlyElementsOf(bands.sizes())
                .doesNotContain(0);
    }

    @Test
    void textThatNeverRepeatsAndSwellsWhenEscapedStillLeavesThePageUnderFiveMegabytes() {
        GraphBuilder graph = Topology.graph("<".repeat(5000));
        IntStream.range(0, 144).forEach(node -> graph.node("n" + node, "<".repeat(300)));
        IntStream.range(0, 144).forEach(node -> graph.link("n" + node, "n" + (node + 1) % 144));
        Fault[] faults = IntStream.range(0, 1500)
                .mapToObj(number -> Faults.duplicate(Links.all())
                        .withRate(0)
                        .afterMessages(number + 1)
                        .lasting(Duration.ofNanos(1)))
                .toArray(Fault[]::new);

        Written report = Written.of(
                folder, new Rumours(100, number -> number + "<\0語".repeat(150)).algorithm(), graph.build(), faults);

        assertThat(report.bytes()).isBetween(4_000_000L, (long) FIVE_MEGABYTES);
        assertThat(report.list("/film/steps").size()).isBetween(1, (int) report.number("/steps") - 1);
        assertThat(report.number("/marks/leftOut")).isPositive();
        assertThat(report.list("/overview/slices")).isNotEmpty();
    }

    @Test
    void thePageCarriesTheLicenceOfD3AndNamesNothingToFetch() {
        Written report = Written.of(folder, Rings.r1(), Topology.ring(4));

        assertThat(report.html())
                .contains("Permission to use, copy, modify", "default-src 'none'")
                .doesNotContain("{{data}}", " src=", "@import");
    }

    @Test
    void aWriterThatWatchedNothingSaysSo() {
        Outcome<?> unwatched = Simulator.run(Scenario.of(Rings.r1(), Topology.ring(4)));
        Path file = folder.resolve("none.html");

        assertThatThrownBy(() -> new ReportWriter(file).write(unwatched)).hasMessageContaining("as its observer");
        assertThat(file).doesNotExist();
    }

    /** The number of the {@code nth} step that meets the condition. */
    private static long numberOfStep(Scenario<?> scenario, Predicate<Entry.Step> condition, int nth) {
        List<Entry> steps = Trace.of(scenario, Scheduler.Order.RANDOM).entries();
        return IntStream.range(0, steps.size())
                        .filter(index -> condition.test((Entry.Step) steps.get(index)))
                        .skip(nth - 1)
                        .findFirst()
                        .orElseThrow()
                + 1L;
    }
}
