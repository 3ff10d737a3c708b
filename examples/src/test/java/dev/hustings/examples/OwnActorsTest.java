package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.testkit.FaultyLink;
import dev.hustings.testkit.FaultyNetwork;
import java.time.Duration;
import java.util.List;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

/** Faulty links between ordinary actors, which know nothing of Hustings. */
class OwnActorsTest {
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    private static final ActorTestKit PEKKO = ActorTestKit.create();

    sealed interface Update {}

    record Write(int value) implements Update {}

    record Ping() implements Update {}

    /** Passes each update on to its backups. */
    static Behavior<Update> primary(List<ActorRef<Update>> backups) {
        return Behaviors.receiveMessage(update -> {
            backups.forEach(backup -> backup.tell(update));
            return Behaviors.same();
        });
    }

    private final TestProbe<Update> backup = PEKKO.createTestProbe();

    @AfterAll
    static void shutDown() {
        PEKKO.shutdownTestKit();
    }

    @Test
    void aBackupMissesTheWritesThatItsLinkDrops() {
        FaultyLink<Update> link = FaultyLink.to(PEKKO, backup.ref()).drop(Write.class);
        ActorRef<Update> primary = PEKKO.spawn(primary(List.of(link.ref())));

        primary.tell(new Write(1));
        link.awaitSent(1);
        link.heal();
        primary.tell(new Write(2));

        backup.expectMessage(PATIENCE, new Write(2));
    }

    @Test
    void aPartitionCutsOffOneOfThreeNodes() {
        TestProbe<Update> isolated = PEKKO.createTestProbe();
        var network = new FaultyNetwork(PEKKO);
        FaultyLink<Update> toB = network.link("a", "b", backup.ref());
        FaultyLink<Update> toC = network.link("a", "c", isolated.ref());
        ActorRef<Update> primary = PEKKO.spawn(primary(List.of(toB.ref(), toC.ref())));

        network.partition("c");
        primary.tell(new Ping());

        backup.expectMessage(PATIENCE, new Ping());
        assertThat(toC.awaitSent(1).lost()).isEqualTo(1);
    }
}
