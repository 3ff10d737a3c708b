package dev.hustings.mesh;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.topology.Channel;
import dev.hustings.topology.Mesh;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrackTest {
    @Test
    void theSquaresOfASegmentShareNoLink() {
        for (int side = 2; side <= 24; side++) {
            for (int t = 0; t < side; t++) {
                for (Compete squares = Compete.first(t); squares.reach(t) < side; squares = squares.next()) {
                    assertLinkDisjoint(new Mesh(side), t, squares);
                }
            }
        }
    }

    @Test
    void theCrossesOfASegmentShareNoLink() {
        for (int side = 2; side <= 24; side++) {
            assertLinkDisjoint(new Mesh(side), side - 1, PostWrapAround.first(side));
        }
    }

    @Test
    void allMembersTestTheLargestSideBecauseASmallerSquareWouldRunAlongARowThatWraps() {
        var mesh = new Mesh(3);
        Compete first = Compete.first(1);
        Set<Channel> headsSquare = links(mesh, 0, first.track(0, 0));
        Set<Channel> rowAbove = links(mesh, member(mesh, 1), new Track.Cross(3, 0));

        assertThat(first.distance()).as("the head's own side does not wrap").isLessThan(3);
        assertThat(headsSquare).containsAnyElementsOf(rowAbove);
        assertThat(first.reach(1)).isGreaterThanOrEqualTo(3);
    }

    @Test
    void aSquareInsideARivalsMeetsItThroughTheTestForWrappingAround() {
        var mesh = new Mesh(16);
        var inner = (Track.Square) Compete.first(2).track(2, 0);
        Track outer = Compete.first(2).track(2, 2);
        int innerStart = 2 * mesh.side() + 5;
        List<Integer> whole = processors(mesh, innerStart, inner);

        assertThat(whole.subList((int) inner.toTheCorner(), whole.size()))
                .contains(innerStart + 1)
                .doesNotContainAnyElementsOf(processors(mesh, 5, outer));
        assertThat(whole).containsAnyElementsOf(processors(mesh, 5, outer));
    }

    private static void assertLinkDisjoint(Mesh mesh, int t, Rank rank) {
        List<Channel> used = IntStream.rangeClosed(0, t)
                .boxed()
                .flatMap(member -> links(mesh, member(mesh, member), rank.track(t, member)).stream())
                .toList();
        assertThat(Set.copyOf(used)).as("%s with t=%d on %s", rank, t, mesh).hasSameSizeAs(used);
    }

    /** Where this member of the segment headed by processor 0 is. */
    private static int member(Mesh mesh, int member) {
        return Math.floorMod(-member * mesh.side(), mesh.size());
    }

    private static Set<Channel> links(Mesh mesh, int start, Track track) {
        return walk(mesh, start, track).stream()
                .map(channel -> Collections.min(List.of(channel, mesh.reverse(channel))))
                .collect(Collectors.toSet());
    }

    private static List<Integer> processors(Mesh mesh, int start, Track track) {
        return walk(mesh, start, track).stream().map(Channel::from).toList();
    }

    private static List<Channel> walk(Mesh mesh, int start, Track track) {
        List<Channel> walked = new ArrayList<>();
        for (int at = start; walked.size() < track.length(); at = mesh.receiver(walked.get(walked.size() - 1))) {
            walked.add(new Channel(at, track.directionAfter(walked.size()).index()));
        }
        assertThat(track.directionAfter(walked.size())).isNull();
        return walked;
    }
}
