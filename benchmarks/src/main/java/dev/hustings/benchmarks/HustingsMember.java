package dev.hustings.benchmarks;

import static java.util.stream.Collectors.joining;

import dev.hustings.cluster.group.Group;
import dev.hustings.cluster.group.Membership;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.multicast.Payload;
import dev.hustings.order.Notice;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.typed.ActorSystem;

/** A member of a totally ordered group with default settings. Only final deliveries count. */
final class HustingsMember implements GroupLoad.Library {
    private final ActorSystem<Void> system = Nodes.start(Nodes.ANY_LOCAL_PORT);
    private final CompletableFuture<Membership> member = new CompletableFuture<>();
    private final Path folder;
    private volatile int sequencer;

    HustingsMember(Path folder) {
        this.folder = folder;
    }

    @Override
    public int port() {
        return system.address().getPort().orElseThrow();
    }

    @Override
    public void join(List<Integer> ports, Consumer<ByteBuffer> deliver) {
        var members =
                Nodes.parse(ports.stream().map(port -> "127.0.0.1:" + port).collect(joining(",")));
        Nodes.join(system, members);
        member.complete(Group.totalOrder("benchmark", members, folder).join(system, notice -> {
            if (notice instanceof Notice.Delivered delivered) {
                delivered.packet().payloads().forEach(payload -> deliver.accept(ByteBuffer.wrap(payload.bytes())));
            } else if (notice instanceof Notice.Sequencer changed) {
                sequencer = changed.position();
            }
        }));
    }

    @Override
    public boolean isSequencer() {
        return member.join().position() == sequencer;
    }

    @Override
    public void multicast(byte[] payload) {
        member.join().multicast(new Payload(payload)).toCompletableFuture().join();
    }
}
