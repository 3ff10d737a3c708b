package dev.hustings.actors;

import java.time.Duration;
import org.apache.pekko.actor.testkit.typed.javadsl.ActorTestKit;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;

class RelayExecutorTest {
    private static final ActorTestKit PEKKO = ActorTestKit.create();

    record Ball(ActorRef<Ball> from) {}

    @AfterAll
    static void shutDown() {
        PEKKO.shutdownTestKit();
    }

    @Test
    void endlessRalliesOnEveryThreadDoNotStarveAnActorWokenFromOutside() {
        Behavior<Ball> player = Behaviors.receive((context, ball) -> {
            ball.from().tell(new Ball(context.getSelf()));
            return Behaviors.same();
        });
        for (int rally = 0; rally < 4 * Runtime.getRuntime().availableProcessors(); rally++) {
            spawn(player).tell(new Ball(spawn(player)));
        }
        TestProbe<Ball> probe = PEKKO.createTestProbe();
        ActorRef<Ball> latecomer = spawn(player);

        for (int ball = 0; ball < 20; ball++) {
            latecomer.tell(new Ball(probe.ref()));
            probe.expectMessage(Duration.ofMinutes(1), new Ball(latecomer));
        }
    }

    private static ActorRef<Ball> spawn(Behavior<Ball> player) {
        return PEKKO.spawn(player, DispatcherSelector.fromConfig("hustings.dispatcher"));
    }
}
