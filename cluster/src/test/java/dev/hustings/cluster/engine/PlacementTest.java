package dev.hustings.cluster.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.topology.Topology;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlacementTest {
    @ParameterizedTest
    @CsvSource({"ring:1000, 4", "mesh:20, 160", "'chordal:1000:3,8', 48"})
    void neighboursShareANode(String spec, int crossings) {
        Topology topology = Topology.parse(spec);
        var placement = new Placement(topology, 4);

        assertThat(Placement.crossings(topology, placement::nodeOf)).isLessThanOrEqualTo(crossings);
        assertThat(IntStream.rangeClosed(1, 4).mapToLong(placement::countOn)).containsOnly(topology.size() / 4L);
    }

    @Test
    void aGraphWhoseNumberingSaysNothingIsSplitIntoRegions() {
        String ring = IntStream.range(0, 1000)
                .mapToObj(i -> i * 387 % 1000 + "-" + (i + 1) * 387 % 1000)
                .collect(joining(","));
        Topology shuffled = Topology.parse("graph:1000:" + ring);
        var placement = new Placement(shuffled, 4);

        assertThat(Placement.crossings(shuffled, placement::nodeOf)).isLessThanOrEqualTo(6);
        assertThat(IntStream.rangeClosed(1, 4).mapToLong(placement::countOn)).containsOnly(250L);
    }
}
