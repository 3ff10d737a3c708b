package dev.hustings.graph;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.checker.Checker;
import dev.hustings.checker.Verdict;
import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Fault;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Scenario;
import dev.hustings.fuzz.FuzzReport;
import dev.hustings.fuzz.Fuzzer;
import dev.hustings.network.Ids;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.outcome.Outcome;
import dev.hustings.outcome.Status;
import dev.hustings.random.Dice;
import dev.hustings.replay.Trace;
import dev.hustings.simulator.Scheduler;
import dev.hustings.simulator.Simulator;
import dev.hustings.supervisor.FaultSupervisor;
import dev.hustings.topology.Channel;
import dev.hustings.topology.Components;
import dev.hustings.topology.GraphBuilder;
import dev.hustings.topology.Topology;
import dev.hustings.trace.Entry;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GhsTest {
    private static Topology randomGraph(Dice dice) {
        int size = 2 + dice.below(14);
        GraphBuilder graph = Topology.graph("random").link("0", "1");
        IntStream.range(0, size).forEach(node -> graph.node("" + node));
        for (int edge = dice.below(4 * size); edge > 0; edge--) {
            graph.link("" + dice.below(size), "" + dice.below(size));
        }
        return graph.build();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ring:1", "ring:2", "complete:1", "complete:3", "graph:4:0-1,1-2,2-3", "graph:4:0-1,1-2,2-0,2-3"
            })
    void everyScheduleAndSetOfDeadLinksElectsWithinTheBound(String topology) {
        Verdict<?> verdict = Checker.of(Scenario.of(Graphs.ghs(), Topology.parse(topology)))
                .overAllIds()
                .overDeadLinks(4)
                .countingMessages()
                .run();

        assertThat(verdict.kind()).as("%s", verdict).isEqualTo(Verdict.Kind.VERIFIED);
    }

    @Test
    void electsOnRandomGraphsWithAnyDeadLinksAndStarters() {
        var dice = new Dice(1, "graphs");
        for (int seed = 0; seed < 40; seed++) {
            Topology graph = seed == 0 ? Topology.mesh(2) : randomGraph(dice);
            FuzzReport<?> report =
                    Fuzzer.of(Scenario.of(Graphs.ghs(), graph).withSeed(seed)).run(25);

            assertThat(report.failure()).as("%s: %s", graph.spec(), report).isEmpty();
            assertThat(report.excused()).isZero();
        }
    }

    @Test
    void eachComponentWithAnInitiatorGetsItsOwnLeader() {
        var network = Network.of(Graphs.ghs(), Topology.parse("graph:7:0-1,1-2,2-3,5-6"))
                .withIds(Ids.ASCENDING)
                .withInitiators(Initiators.at(0, 3, 4));
        Outcome<ElectionResult> outcome =
                Simulator.run(Scenario.of(network, Faults.deadLink(1, 2)), Scheduler.Order.RANDOM);

        assertThat(outcome.isCompleted()).isTrue();
        assertThat(outcome.result().leaders()).containsExactly(2L, 4L, 5L);
        assertThat(outcome.result().undecided()).containsExactly("5", "6");
    }

    @Test
    void electsOnAGraphBuiltInJava() {
        Topology offices = Topology.graph("offices")
                .node("ams", "Amsterdam")
                .link("ams", "ber")
                .link("ber", "osl")
                .link("ber", "zrh")
                .build();
        Fault dead = Faults.deadLink(offices.position("ber"), offices.position("zrh"));
        Outcome<ElectionResult> outcome = FaultSupervisor.run(Scenario.of(Graphs.ghs(), offices, dead));

        assertThat(outcome.result().leaders()).hasSize(2);
        assertThat(outcome.deadLinks()).containsExactly("ber-zrh");
    }

    @Test
    void theLeaderIsDeclaredOverTheMinimumSpanningTree() {
        // A link weighs as much as its higher id and then its lower one, so the tree is the star around id 1.
        var network = Network.of(Graphs.ghs(), Topology.complete(9))
                .withIds(Ids.ASCENDING)
                .withSeed(3);
        List<Entry.Step> declaring = Trace.of(Scenario.of(network), Scheduler.Order.RANDOM).entries().stream()
                .map(Entry.Step.class::cast)
                .filter(step -> step.subject().startsWith("Declare"))
                .toList();

        assertThat(declaring)
                .map(step -> network.topology().linkName(new Channel(step.position(), step.port())))
                .containsExactlyInAnyOrder("0-1", "2-0", "3-0", "4-0", "5-0", "6-0", "7-0", "8-0");
    }

    /** Set the property {@code runs} for a longer search. */
    @Test
    void linksThatDieInMidRunNeverGiveTwoLeadersToOnePart() {
        var dice = new Dice(2, "cuts");
        Set<Status> seen = EnumSet.noneOf(Status.class);
        for (int seed = 0; seed < Integer.getInteger("runs", 1000); seed++) {
            Topology graph = randomGraph(dice);
            List<Channel> dying = LongStream.of(dice.sample(
                            1 + dice.below((int) Math.min(4, graph.linkCount())), graph.linkCount()))
                    .mapToObj(graph::link)
                    .toList();
            List<Fault> cuts = dying.stream()
                    .map(link -> Faults.cut(link.from(), graph.receiver(link))
                            .reporting(dice.chance(0.8))
                            .afterMessages(1 + dice.below(12 * graph.size())))
                    .toList();
            var network = Network.of(Graphs.ghs(), graph)
                    .withSeed(seed)
                    .withInitiators(Initiators.random(1 + dice.below(graph.size())));
            var parts = new Components(graph, dying);
            Map<Integer, Set<Object>> leaders = new HashMap<>();

            Outcome<?> outcome = Simulator.run(new Scenario<>(network, cuts), Scheduler.Order.RANDOM, new Observer() {
                @Override
                public void output(int position, Object leader) {
                    leaders.computeIfAbsent(parts.of(position), part -> new HashSet<>())
                            .add(leader);
                }
            });

            assertThat(leaders.values()).as("%s: %s", graph.spec(), outcome).allMatch(named -> named.size() == 1);
            assertThat(outcome.diagnosis().cause()).isEmpty();
            assertThat(outcome.isCompleted()
                            || !outcome.diagnosis().brokenAssumptions().isEmpty())
                    .as("a failure names the cut: %s", outcome)
                    .isTrue();
            seen.add(outcome.status());
        }
        assertThat(seen).contains(Status.COMPLETED, Status.STALLED).doesNotContain(Status.INCOMPLETE);
    }

    @Test
    void electsAroundAHubWithThousandsOfLinks() {
        GraphBuilder star = Topology.graph("star");
        IntStream.rangeClosed(1, 30_000).forEach(leaf -> star.link("0", "" + leaf));

        assertThat(Simulator.run(Scenario.of(Graphs.ghs(), star.build()).withSeed(1), Scheduler.Order.RANDOM)
                        .isCompleted())
                .isTrue();
    }

    @Test
    void aSilentDeadLinkStallsIt() {
        var scenario = Scenario.of(
                Graphs.ghs(), Topology.mesh(3), Faults.deadLink(0, 1).reporting(false));

        assertThat(Simulator.run(scenario, Scheduler.Order.RANDOM).status()).isEqualTo(Status.STALLED);
    }
}
