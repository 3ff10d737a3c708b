package dev.hustings.topology;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.input.BadInputException;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TopologyTest {
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "ring:1|1|1",
                "ring:2|2|2",
                "ring:70|70|70",
                "unoriented-ring:2|2|2",
                "unoriented-ring:70|70|70",
                "mesh:2|4|8",
                "mesh:5|25|50",
                "chordal:8:4|8|12",
                "chordal:16:3,8|16|40",
                "complete:1|1|0",
                "complete:6|6|15",
                "complete:7|7|21"
            })
    void everyPortBelongsToExactlyOneLinkWhoseEndsAgree(String spec, int size, long links) {
        Topology topology = Topology.parse(spec);
        List<Channel> ends = LongStream.range(0, topology.linkCount())
                .mapToObj(topology::link)
                .flatMap(link -> Stream.of(link, topology.reverse(link)))
                .toList();
        List<Channel> ports = IntStream.range(0, size)
                .boxed()
                .flatMap(position ->
                        IntStream.range(0, topology.degree(position)).mapToObj(port -> new Channel(position, port)))
                .toList();

        assertThat(topology.size()).isEqualTo(size);
        assertThat(topology.linkCount()).isEqualTo(links);
        assertThat(ends).containsExactlyInAnyOrderElementsOf(ports);
        assertThat(ports)
                .allMatch(port -> topology.reverse(topology.reverse(port)).equals(port));
        assertThat(Topology.parse(topology.spec())).isEqualTo(topology);
    }

    @Test
    void aRegularTopologyIsComputedAndNotStored() {
        Topology complete = Topology.complete(1_000_000);

        assertThat(complete.linkCount()).isEqualTo(499_999_500_000L);
        assertThat(complete.receiver(complete.channel(999_999, 17))).isEqualTo(17);
    }

    @Test
    void theTwoLinksOfARingOfTwoHaveTheirOwnNames() {
        Topology ring = Topology.ring(2);

        assertThat(ring.reverse(ring.channel(0, 1))).isNotEqualTo(ring.channel(1, 0));
    }

    @Test
    void aHugeCompleteGraphWithOneProcessorCutOffHasTwoComponents() {
        int size = 200_000;
        var parts = new Components(
                Topology.complete(size),
                IntStream.range(0, size - 1)
                        .mapToObj(port -> new Channel(7, port))
                        .toList());

        assertThat(parts.count()).isEqualTo(2);
        assertThat(IntStream.range(0, size).filter(position -> parts.of(position) == 1))
                .containsExactly(7);
    }

    @Test
    void deadLinksSplitARingIntoComponents() {
        Topology ring = Topology.ring(6);
        var parts = new Components(ring, List.of(ring.channel(0, 1), ring.channel(4, 3)));

        assertThat(IntStream.range(0, 6).map(parts::of)).containsExactly(0, 1, 1, 1, 0, 0);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "rign:4|did you mean 'ring'",
                "ring|ring:SIZE",
                "ring:0|at least 1",
                "ring:x|whole number",
                "mesh:1|at least 2",
                "chordal:8:9|at most 7",
                "ring:99999999999|at most"
            })
    void aBadSpecIsRefusedWithItsCause(String spec, String cause) {
        assertThatThrownBy(() -> Topology.parse(spec))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }
}
