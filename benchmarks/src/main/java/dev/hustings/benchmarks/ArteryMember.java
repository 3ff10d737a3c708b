package dev.hustings.benchmarks;

import dev.hustings.cluster.node.Nodes;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.Props;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * The least that total order can cost on Artery, with nothing of Hustings above it: the first member passes each payload
 * on to all, as JGroups's SEQUENCER does. It repairs no loss, so it is fit for one message at a time only.
 */
final class ArteryMember implements GroupLoad.Library {
    private static final String NAME = "member";

    private final ActorSystem<Void> system = Nodes.start(Nodes.ANY_LOCAL_PORT);
    private final List<ActorRef<byte[]>> members = new CopyOnWriteArrayList<>();
    private volatile boolean sequences;

    @Override
    public int port() {
        return system.address().getPort().orElseThrow();
    }

    @Override
    public void join(List<Integer> ports, Consumer<ByteBuffer> deliver) {
        sequences = ports.get(0) == port();
        for (int port : ports) {
            members.add(ActorRefResolver.get(system)
                    .resolveActorRef("pekko://" + Nodes.SYSTEM + "@127.0.0.1:" + port + "/system/" + NAME));
        }
        Behavior<byte[]> member = Behaviors.receiveMessage(payload -> {
            if (sequences) {
                members.stream().skip(1).forEach(follower -> follower.tell(payload));
            }
            deliver.accept(ByteBuffer.wrap(payload));
            return Behaviors.same();
        });
        system.systemActorOf(member, NAME, Props.empty());
    }

    @Override
    public boolean isSequencer() {
        return sequences;
    }

    @Override
    public void multicast(byte[] payload) {
        members.get(0).tell(payload);
    }
}
