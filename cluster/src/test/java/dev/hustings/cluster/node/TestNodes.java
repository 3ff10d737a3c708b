package dev.hustings.cluster.node;

import com.typesafe.config.ConfigFactory;
import dev.hustings.cluster.links.Switchboard;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;

/** Three nodes in this JVM that all tests share, since starting them is the slow part. Each test uses its own names. */
public final class TestNodes {
    public static final Duration PATIENCE = Duration.ofSeconds(Integer.getInteger("patience", 90));

    private static final List<ActorSystem<Void>> NODES =
            Stream.generate(() -> start(Nodes.ANY_LOCAL_PORT, "")).limit(3).toList();

    private TestNodes() {}

    /** A node of the test's own, which it must stop. */
    public static ActorSystem<Void> start(Address listen, String settings) {
        return Nodes.start(listen, ConfigFactory.parseString(settings + """

                pekko.daemonic = on
                pekko.coordinated-shutdown.run-by-jvm-shutdown-hook = off
                """));
    }

    public static void stop(ActorSystem<?> node) {
        node.terminate();
        node.getWhenTerminated().toCompletableFuture().join();
    }

    /** In the order of their addresses, which is that of hosted processors. */
    public static List<ActorSystem<Void>> all() {
        return NODES.stream()
                .sorted(Comparator.comparing(node -> node.address().getPort().orElseThrow()))
                .toList();
    }

    public static List<Address> addresses() {
        return all().stream().map(ActorSystem::address).toList();
    }

    /** Cuts the node off from the other two, both ways. */
    public static void isolate(int index) {
        Address lonely = addresses().get(index);
        all().forEach(node -> Switchboard.of(node)
                .dropFramesTo(to -> to.equals(lonely) || node.address().equals(lonely)));
    }

    public static void heal() {
        NODES.forEach(node -> Switchboard.of(node).dropFramesTo(to -> false));
    }

    /** Waits until the assertions hold, and fails with their last complaint if they never do. */
    public static void eventually(Runnable assertions) {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw notYet;
                }
                LockSupport.parkNanos(10_000_000);
            }
        }
    }
}
