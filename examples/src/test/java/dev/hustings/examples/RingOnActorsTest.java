package dev.hustings.examples;

import static dev.hustings.faults.Faults.deadLink;
import static dev.hustings.faults.Faults.hold;
import static dev.hustings.ring.Rings.changRoberts;
import static dev.hustings.ring.Rings.r1;
import static dev.hustings.topology.Topology.ring;

import dev.hustings.faults.Links;
import dev.hustings.testkit.HustingsTestKit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RingOnActorsTest {
    @RegisterExtension
    static final HustingsTestKit KIT = HustingsTestKit.onActors();

    @Test
    void electsAcrossADeadLinkKnowingOnlyBoundsOnTheSize() {
        var run = KIT.start(r1(6, 10), ring(8), deadLink(3, 4));

        run.expectOneLeader().knownToAll().withinMessageBound();
    }

    @Test
    void aCutInMidRunStallsChangRobertsForGood() {
        var run = KIT.start(changRoberts(), ring(8), hold(Links.between(0, 1))).settle();

        run.cut(4, 5).release(0, 1).settle().healAll();

        run.expectStalled();
    }
}
