package dev.hustings.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** The actors here know nothing of Hustings. */
class FaultyLinkTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final ActorTestKit PEKKO = ActorTestKit.create();

    private final TestProbe<Object> target = PEKKO.createTestProbe();
    private final FaultyLink<Object> link = FaultyLink.to(PEKKO, target.ref());

    @AfterAll
    static void shutDown() {
        PEKKO.shutdownTestKit();
    }

    @Test
    void aCutBeforeFirstContactLeaksNothingAndHealingLeavesNoTrace() {
        link.cut().ref().tell("lost");
        link.heal().ref().tell("delivered");

        target.expectMessage(PATIENCE, "delivered");
        assertThat(link.counts()).isEqualTo(new FaultyLink.Counts(2, 0, 1, 1, 0));
    }

    @Test
    void aHeldLinkKeepsOrder() {
        link.hold();
        List.of(1, 2).forEach(link.ref()::tell);
        assertThat(link.awaitSent(2).held()).isEqualTo(2);

        link.release().ref().tell(3);

        assertThat(target.receiveSeveralMessages(3, PATIENCE)).containsExactly(1, 2, 3);
    }

    @Test
    void dropsByType() {
        link.drop(Integer.class);
        List.of(1, "a", 2, "b").forEach(link.ref()::tell);

        assertThat(target.receiveSeveralMessages(2, PATIENCE)).containsExactly("a", "b");
    }

    @Test
    void aDelayedMessageWaitsAndThenArrives() {
        link.delay(Duration.ofHours(1)).ref().tell("far");
        assertThat(link.counts().held()).isEqualTo(1);

        link.heal().delay(Duration.ofMillis(5)).ref().tell("near");

        assertThat(target.receiveSeveralMessages(2, PATIENCE)).containsExactly("far", "near");
    }

    @Test
    void aPartitionSeparatesNodesAlsoOnLinksMadeLater() {
        var network = new FaultyNetwork(PEKKO);
        ActorRef<Object> fromB = network.link("b", "c", target.ref()).ref();
        network.partition("a");
        ActorRef<Object> fromA = network.link("a", "c", target.ref()).ref();

        fromA.tell("a, cut off");
        fromB.tell("b");
        target.expectMessage(PATIENCE, "b");
        network.heal();
        fromA.tell("a, healed");

        target.expectMessage(PATIENCE, "a, healed");
    }
}
