package dev.hustings.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.input.BadInputException;
import dev.hustings.random.Dice;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoredGraphTest {
    private static StoredGraph graph(String... ends) {
        GraphBuilder graph = Topology.graph("net");
        for (int at = 0; at < ends.length; at += 2) {
            graph.link(ends[at], ends[at + 1]);
        }
        return graph.build();
    }

    private static List<String> names(Topology graph) {
        return IntStream.range(0, graph.size()).mapToObj(graph::name).toList();
    }

    @Test
    void parallelEdgesMakeOneLinkAndLoopsNone() {
        StoredGraph graph = graph("a", "b", "b", "a", "a", "b", "c", "c");

        assertThat(graph.size()).isEqualTo(3);
        assertThat(graph.linkCount()).isEqualTo(1);
        assertThat(graph.degree(graph.position("c"))).isZero();
    }

    @Test
    void everyPortLeadsBackAndEveryLinkIsListedOnce() {
        var dice = new Dice(1, "graphs");
        for (int round = 0; round < 300; round++) {
            int size = 1 + dice.below(9);
            GraphBuilder builder = Topology.graph("net");
            IntStream.range(0, size).forEach(node -> builder.node("" + node));
            Set<Set<String>> expected = new HashSet<>();
            for (int edge = dice.below(3 * size); edge > 0; edge--) {
                int one = dice.below(size);
                int other = dice.below(size);
                builder.link("" + one, "" + other);
                if (one != other) {
                    expected.add(Set.of("" + one, "" + other));
                }
            }
            StoredGraph graph = builder.build();

            List<Channel> links =
                    LongStream.range(0, graph.linkCount()).mapToObj(graph::link).toList();
            assertThat(links)
                    .map(link -> Set.of(graph.name(link.from()), graph.name(graph.receiver(link))))
                    .containsExactlyInAnyOrderElementsOf(expected);
            for (Channel link : links) {
                assertThat(graph.reverse(link)).isEqualTo(graph.channel(graph.receiver(link), link.from()));
                assertThat(graph.reverse(graph.reverse(link))).isEqualTo(link);
            }
            Topology rebuilt = Topology.parse(graph.spec());
            assertThat(links).allMatch(link -> rebuilt.reverse(link).equals(graph.reverse(link)));
        }
    }

    @Test
    void positionsFollowWholeNumberIdsAndOtherwiseFirstMention() {
        assertThat(names(graph("10", "2", "2", "-1"))).containsExactly("-1", "2", "10");
        assertThat(names(graph("10", "2", "2", "x"))).containsExactly("10", "2", "x");
    }

    @Test
    void oneCycleIsAnOrientedRingInWhateverOrderItIsGiven() {
        StoredGraph ring = graph("0", "3", "1", "3", "4", "1", "2", "4", "0", "2");

        assertThat(Stream.of(Shape.values()).filter(shape -> shape.accepts(ring)))
                .containsExactly(Shape.UNIDIRECTIONAL_RING, Shape.RING, Shape.CHORDAL_RING, Shape.ANY);
        assertThat(IntStream.iterate(0, at -> ring.neighbour(at, Ring.NEXT.index()))
                        .limit(6))
                .containsExactly(0, 1, 2, 3, 4, 0);
        assertThat(names(ring)).containsExactly("0", "2", "4", "1", "3");
        assertThat(((Circulant) ring).offset(Ring.NEXT.index())).isEqualTo(1);
    }

    @Test
    void twoCyclesAreNoRing() {
        assertThat(Shape.RING.accepts(Topology.parse("graph:6:0-1,1-2,2-0,3-4,4-5,5-3")))
                .isFalse();
    }

    @Test
    void aCompleteGraphHasThePortsOfTheComputedOne() {
        Topology stored = Topology.parse("graph:4:0-1,0-2,0-3,1-2,1-3,2-3");

        assertThat(Shape.COMPLETE.accepts(stored)).isTrue();
        for (int position = 0; position < 4; position++) {
            for (int port = 0; port < 3; port++) {
                assertThat(stored.neighbour(position, port))
                        .isEqualTo(Topology.complete(4).neighbour(position, port));
            }
        }
    }

    @Test
    void nodesAreNamedByIdAndShownWithTheirLabels() {
        StoredGraph graph = Topology.graph("net")
                .node("7", "Z\u00fcrich")
                .node("8", "Z\u00fcrich")
                .node("9", "two\nlines\u001b[2J")
                .node("10")
                .build();

        assertThat(IntStream.range(0, 4).mapToObj(graph::display))
                .containsExactly("7 'Z\u00fcrich'", "8 'Z\u00fcrich'", "9 'two lines [2J'", "10");
        assertThat(graph.position("8")).isEqualTo(1);
        assertThatThrownBy(() -> graph.position("Z\u00fcrich")).hasMessageEndingWith("by its id: 7, 8");
        assertThatThrownBy(() -> graph.position("0")).hasMessageEndingWith("its ids are 7, 8, 9, 10");
    }

    @Test
    void idsThatWouldBeMisreadInAListGetDistinctNames() {
        StoredGraph graph = graph("New York", "New_York", "a", "a-b", "x-1", "all");

        assertThat(names(graph)).containsExactly("New_York_0", "New_York", "a", "a_b", "x-1", "_all");
        assertThat(names(graph)).map(graph::position).containsExactly(0, 1, 2, 3, 4, 5);
        assertThat(graph.withNames("New York-x-1, New Yorker")).isEqualTo("New_York_0-x-1, New Yorker");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "graph:3:0-3 | at most 2, not 3",
                "graph:3:0 | is not a link",
                "graph:3 | should have the form",
                "graph:5000001: | at most 5,000,000"
            })
    void aBadSpecIsRefused(String spec, String why) {
        assertThatThrownBy(() -> Topology.parse(spec))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(why);
    }
}
