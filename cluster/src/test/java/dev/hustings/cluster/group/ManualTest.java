package dev.hustings.cluster.group;

import static dev.hustings.cluster.node.TestNodes.PATIENCE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.hustings.cluster.host.FileStore;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import dev.hustings.views.GroupEvent;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletionStage;
import org.apache.pekko.Done;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.testkit.typed.javadsl.TestProbe;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.pattern.StatusReply;
import org.apache.pekko.stream.javadsl.Sink;
import org.apache.pekko.stream.javadsl.Source;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's snippets, in groups of one. */
class ManualTest {
    private final ActorSystem<Void> system = TestNodes.all().get(0);
    private final List<Address> members = List.of(system.address());

    @TempDir
    Path data;

    @Test
    void aStreamOfOrders() {
        Group<Notice> orders = Group.totalOrder("orders", members, data.resolve("orders"));

        CompletionStage<List<String>> firstTwo = Source.from(List.of("buy", "sell"))
                .map(Payload::of)
                .via(orders.flow())
                .collectType(Notice.Delivered.class)
                .mapConcat(delivered -> delivered.packet().payloads())
                .map(Payload::text)
                .take(2)
                .runWith(Sink.seq(), system);

        assertThat(firstTwo.toCompletableFuture().join()).containsExactly("buy", "sell");
        // Cancelling the stream makes the member leave, which frees its folder.
        TestNodes.eventually(() -> assertThatCode(
                        () -> FileStore.open(data.resolve("orders"), "").close())
                .doesNotThrowAnyException());
    }

    @Test
    void anActorThatChats() {
        TestProbe<GroupEvent> probe = TestProbe.create(system);
        ActorRef<GroupEvent> subscriber = probe.ref();
        ActorRef<StatusReply<Done>> replyTo = system.ignoreRef();
        Behavior<Void> parent = Behaviors.setup(context -> {
            Group<GroupEvent> chat = Group.views("chat", members, data.resolve("chat"));

            ActorRef<GroupMember.Command> member = context.spawn(GroupMember.create(chat, subscriber), "chat");
            member.tell(new GroupMember.Send(Payload.of("hello"), replyTo));
            member.tell(new GroupMember.Leave());
            return Behaviors.empty();
        });

        system.systemActorOf(parent, "manual", Props.empty());

        assertThat(probe.receiveSeveralMessages(4, PATIENCE))
                .extracting(event -> event.getClass().getSimpleName())
                .containsExactly("Joining", "Installed", "Delivered", "Left");
    }
}
