package dev.hustings.examples;

import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.leadership.Election;
import dev.hustings.cluster.leadership.ElectionEvent;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.singleton.LeaderSingleton;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The snippets of docs/leadership.md, on a cluster of one voter. */
class LeadershipManualTest {
    private static final Duration PATIENCE = Duration.ofSeconds(90);

    private final CompletableFuture<String> written = new CompletableFuture<>();

    @Test
    void aSubscriberGainsAndASingletonGetsItsToken(@TempDir Path data) throws Exception {
        String voter = Loopback.freeAddresses(1);
        Config settings =
                ConfigFactory.parseMap(Map.of("voters", voter, "data", data.toString(), "formation.delay", "0s"));
        ActorSystem<Void> system = Nodes.start(Nodes.parse(voter).get(0), settings.atPath("hustings.leadership"));
        try {
            TestProbe<ElectionEvent> probe = TestProbe.create(system);
            ActorRef<ElectionEvent> subscriber = probe.ref();

            Election election = Leadership.get(system).election("scheduler");
            election.subscribe(subscriber);
            election.campaign();

            assertThat(probe.expectMessageClass(ElectionEvent.Gained.class, PATIENCE)
                            .token())
                    .isPositive();

            ActorRef<String> proxy = LeaderSingleton.of("writer", term -> writer(term.token()))
                    .withStopMessage("stop")
                    .start(system);

            proxy.tell("plan");
            assertThat(written.get(PATIENCE.toSeconds(), TimeUnit.SECONDS)).matches("plan with token \\d+");
        } finally {
            system.terminate();
            system.getWhenTerminated().toCompletableFuture().join();
        }
    }

    private Behavior<String> writer(long token) {
        return Behaviors.receiveMessage(message -> {
            written.complete(message + " with token " + token);
            return message.equals("stop") ? Behaviors.stopped() : Behaviors.same();
        });
    }
}
