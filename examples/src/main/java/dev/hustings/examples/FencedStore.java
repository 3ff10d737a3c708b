package dev.hustings.examples;

import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.leadership.Term;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.singleton.LeaderSingleton;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Three nodes on loopback, a singleton that writes to a store, and the reason for fencing tokens: a leader stalls between
 * checking its lease and writing, and its write arrives after its successor's.
 */
public final class FencedStore {
    private static final String STALLS = "a write that stalls";

    private final Consumer<String> say;
    private final CompletableFuture<ActorSystem<?>> stalled = new CompletableFuture<>();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();
    private final Set<String> accepted = new LinkedHashSet<>();
    private final List<String> refused = new ArrayList<>();
    private long highestToken;

    FencedStore(Consumer<String> say) {
        this.say = say;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path data = Files.createTempDirectory("fenced-store");
        try {
            new FencedStore(System.out::println).run(data);
        } finally {
            try (Stream<Path> files = Files.walk(data)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
    }

    void run(Path data) throws InterruptedException {
        String voters = Loopback.freeAddresses(3);
        List<ActorSystem<Void>> nodes = Nodes.parse(voters).stream()
                .map(address -> Nodes.start(
                        address,
                        ConfigFactory.parseMap(Map.of(
                                "hustings.leadership.voters",
                                voters,
                                "hustings.leadership.data",
                                data.resolve("node-" + address.getPort().orElseThrow())
                                        .toString(),
                                "hustings.leadership.formation.delay",
                                "0s"))))
                .toList();
        try {
            say.accept("three nodes are electing a writer: " + voters);
            List<ActorRef<String>> proxies =
                    nodes.stream().map(this::startWriter).toList();
            ActorRef<String> proxy = proxies.get(0);
            writeThrough(proxy, "the first write");

            while (!stalled.isDone()) {
                proxy.tell(STALLS);
                pause();
            }
            ActorSystem<?> leader = stalled.join();
            say.accept("the leader has checked its lease; now it stalls, and loses its network");
            Switchboard.of(leader).dropFramesTo(anyNode -> true);

            // The client must be on a node that still has its network. Systems of one name are equal, so ask where.
            int client = leader.address().equals(nodes.get(0).address()) ? 1 : 0;
            writeThrough(proxies.get(client), "the successor's write");

            say.accept("the old leader wakes, and finishes its write");
            thaw.complete(null);
            while (!isRefused(STALLS)) {
                pause();
            }
        } finally {
            thaw.complete(null);
            nodes.forEach(ActorSystem::terminate);
            nodes.forEach(node -> node.getWhenTerminated().toCompletableFuture().join());
        }
    }

    /** The store's whole part in fencing. In a database, the check and the write are one transaction. */
    synchronized void write(long token, String value) {
        if (token >= highestToken) {
            highestToken = token;
            if (accepted.add(value)) {
                say.accept("store: accepted '" + value + "' with token " + token);
            }
        } else {
            refused.add(value);
            say.accept("store: refused '" + value + "' with token " + token + ", having seen " + highestToken);
        }
        notifyAll();
    }

    synchronized List<String> accepted() {
        return List.copyOf(accepted);
    }

    private ActorRef<String> startWriter(ActorSystem<?> system) {
        return LeaderSingleton.of("writer", this::writer)
                .withProps(DispatcherSelector.blocking())
                .start(system);
    }

    private Behavior<String> writer(Term term) {
        return Behaviors.receive((context, value) -> {
            if (!term.isValid() || (value.equals(STALLS) && !stalled.complete(context.getSystem()))) {
                return Behaviors.same();
            }
            if (value.equals(STALLS)) {
                thaw.join();
            }
            write(term.token(), value);
            return Behaviors.same();
        });
    }

    /** A proxy delivers at most once, so a client asks again until it sees the result. */
    private void writeThrough(ActorRef<String> proxy, String value) throws InterruptedException {
        while (!accepted().contains(value)) {
            proxy.tell(value);
            pause();
        }
    }

    private synchronized boolean isRefused(String value) {
        return refused.contains(value);
    }

    /** Until the next write, or for a second. */
    @SuppressWarnings("WaitNotInLoop") // Each caller loops.
    private synchronized void pause() throws InterruptedException {
        wait(1000);
    }
}
