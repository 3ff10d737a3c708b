package dev.hustings.chordal;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.engine.Observer;
import dev.hustings.faults.Faults;
import dev.hustings.faults.Links;
import dev.hustings.faults.Scenario;
import dev.hustings.network.Initiators;
import dev.hustings.network.Network;
import dev.hustings.topology.Topology;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the tests of both elections share. */
final class Runs {
    private Runs() {}

    /** Rings, double loops, the paper's example, doubling chords and complete graphs, from size 1 up. */
    static List<Topology> families() {
        return Stream.of(
                        "ring:1",
                        "complete:1",
                        "ring:2",
                        "complete:2",
                        "ring:7",
                        "chordal:9:2",
                        "chordal:16:3,8",
                        "chordal:24:2,4,8",
                        "complete:5",
                        "complete:12")
                .map(Topology::parse)
                .toList();
    }

    /** Ids as listed, and dead links as on the command line. */
    static Scenario<MembershipResult> scenario(
            Algorithm<MembershipResult> algorithm, String spec, String dead, long... ids) {
        Topology topology = Topology.parse(spec);
        var network = Network.of(algorithm, topology).withSeed(1);
        var healthy = Scenario.of(ids.length == 0 ? network : network.withIds(ids));
        return dead.isEmpty() ? healthy : healthy.plus(List.of(Faults.dead(Links.parse(dead, topology))));
    }

    static Scenario<MembershipResult> startedBy(Scenario<MembershipResult> scenario, int... positions) {
        return scenario.withNetwork(scenario.network().withInitiators(Initiators.at(positions)));
    }

    static Observer collecting(Map<Integer, Membership> outputs) {
        return new Observer() {
            @Override
            public void output(int position, Object output) {
                outputs.put(position, (Membership) output);
            }
        };
    }
}
