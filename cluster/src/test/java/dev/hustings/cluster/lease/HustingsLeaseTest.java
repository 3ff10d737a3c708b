package dev.hustings.cluster.lease;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigUtil;
import dev.hustings.cluster.leadership.Leadership;
import dev.hustings.cluster.leadership.Loopback;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.cluster.singleton.LeaderSingleton;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.cluster.sharding.typed.javadsl.ClusterSharding;
import org.apache.pekko.cluster.sharding.typed.javadsl.Entity;
import org.apache.pekko.cluster.sharding.typed.javadsl.EntityTypeKey;
import org.apache.pekko.cluster.typed.ClusterSingleton;
import org.apache.pekko.cluster.typed.ClusterSingletonSettings;
import org.apache.pekko.cluster.typed.SingletonActor;
import org.apache.pekko.coordination.lease.javadsl.Lease;
import org.apache.pekko.coordination.lease.javadsl.LeaseProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each of the three nodes is a Pekko Cluster of its own, which is the worst split brain: each believes that it should run
 * every singleton and every shard, and only the lease says otherwise. Nothing but configuration names Hustings.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HustingsLeaseTest {
    private static final String SETTINGS = """
            hustings.leadership { lease = 2s, margin = 500ms, formation.delay = 0s }
            pekko.cluster.singleton { use-lease = hustings.lease, lease-retry-interval = 200ms }
            pekko.cluster.sharding { use-lease = hustings.lease, lease-retry-interval = 200ms }
            pekko.cluster.sharding { coordinator-singleton.use-lease = "", retry-interval = 200ms }
            pekko.loglevel = OFF
            overtaken.lease-class = "dev.hustings.cluster.lease.Overtaken"
            impatient { lease-class = dev.hustings.cluster.lease.HustingsLease, lease-operation-timeout = 300ms }
            """;

    private static final List<ActorSystem<Void>> NODES = new ArrayList<>();

    /** An actor's runs on all nodes. */
    private static final class Runs {
        final Set<Integer> now = ConcurrentHashMap.newKeySet();
        final AtomicInteger most = new AtomicInteger();

        Behavior<String> actor(int node) {
            return Behaviors.setup(context -> {
                now.add(node);
                most.accumulateAndGet(now.size(), Math::max);
                return Behaviors.receive(String.class)
                        .onSignal(PostStop.class, signal -> {
                            now.remove(node);
                            return Behaviors.same();
                        })
                        .onAnyMessage(message -> Behaviors.same())
                        .build();
            });
        }

        int awaitOneOtherThan(int excluded, Runnable poke) {
            var found = new AtomicInteger();
            eventually(() -> {
                poke.run();
                List<Integer> nodes = List.copyOf(now);
                assertThat(nodes).hasSize(1).doesNotContain(excluded);
                found.set(nodes.get(0));
            });
            return found.get();
        }
    }

    @BeforeAll
    static void start(@TempDir Path data) {
        String voters = Loopback.freeAddresses(3);
        for (Address address : Nodes.parse(voters)) {
            String folder =
                    ConfigUtil.quoteString(data.resolve("voter-" + NODES.size()).toString());
            ActorSystem<Void> node = TestNodes.start(
                    address, SETTINGS + "hustings.leadership { voters = \"" + voters + "\", data = " + folder + " }\n");
            Nodes.join(node, List.of(address));
            NODES.add(node);
        }
    }

    @AfterAll
    static void stop() {
        NODES.forEach(ActorSystem::terminate);
        NODES.forEach(TestNodes::stop);
    }

    @AfterEach
    void heal() {
        isolate(-1);
    }

    @Test
    @Order(1)
    void oneOwnerHoldsItAgainAndAgainUntilItReleases() {
        Lease first = lease(0, "plain", "first");
        Lease neighbour = lease(0, "plain", "neighbour");
        Lease remote = lease(1, "plain", "remote");
        var losses = new AtomicInteger();
        assertThat(first.checkLease()).isFalse();

        // A loaded machine may cost the first owner its lease, after which the story starts again.
        eventually(() -> {
            List.of(neighbour, remote).forEach(Lease::release);
            losses.set(0);
            assertThat(answer(first.acquire(reason -> losses.incrementAndGet())))
                    .contains(true);
            assertThat(answer(first.acquire(reason -> losses.incrementAndGet())))
                    .contains(true);
            assertThat(answer(neighbour.acquire())).contains(false);
            assertThat(answer(remote.acquire())).contains(false);
            assertThat(List.of(first, neighbour, remote))
                    .extracting(Lease::checkLease)
                    .containsExactly(true, false, false);
            assertThat(HustingsLease.term(NODES.get(0), "plain")).isPresent();
            assertThat(answer(first.release())).contains(true);
            assertThat(losses).hasValue(0);
        });

        assertThat(first.checkLease()).isFalse();
        eventually(() -> assertThat(answer(remote.acquire())).contains(true));
    }

    @Test
    @Order(2)
    void withoutAMajorityTheHolderIsToldAndAnAttemptFailsAsUnknown() {
        Lease holder = lease(0, "cut", "holder");
        var lost = new CompletableFuture<Boolean>();
        eventually(() -> assertThat(answer(holder.acquire(reason -> lost.complete(holder.checkLease()))))
                .contains(true));

        isolate(0);

        assertThat(lost.join()).as("checkLease in the callback").isFalse();
        eventually(() ->
                assertThat(Leadership.get(NODES.get(0)).metrics().supported()).isFalse());
        assertThatThrownBy(() -> holder.acquire().toCompletableFuture().join())
                .hasCauseInstanceOf(TimeoutException.class);
        assertThat(holder.checkLease()).isFalse();
    }

    @Test
    @Order(3)
    void pekkosSingletonAndShardEachRunOnOneSideOfASplitBrainAndMoveWithTheLease() {
        var singleton = new Runs();
        var entity = new Runs();
        EntityTypeKey<String> key = EntityTypeKey.create(String.class, "entity");
        for (int node : List.of(0, 1, 2)) {
            ClusterSingleton.get(NODES.get(node)).init(SingletonActor.of(singleton.actor(node), "singleton"));
            ClusterSharding.get(NODES.get(node)).init(Entity.of(key, context -> entity.actor(node)));
        }
        Runnable wake = () -> NODES.forEach(
                node -> ClusterSharding.get(node).entityRefFor(key, "1").tell("wake"));

        int first = singleton.awaitOneOtherThan(-1, wake);
        isolate(first);
        singleton.awaitOneOtherThan(first, wake);
        int shard = entity.awaitOneOtherThan(first, wake);
        heal();
        isolate(shard);
        entity.awaitOneOtherThan(shard, wake);

        assertThat(singleton.most).hasValue(1);
        assertThat(entity.most).hasValue(1);
    }

    @Test
    @Order(4)
    void pekkosSingletonHearsOfALossThatOvertookItsResult() {
        var singleton = new Runs();
        ActorSystem<Void> node = NODES.get(0);
        var late = ClusterSingletonSettings.fromConfig(ConfigFactory.parseString("singleton.use-lease = overtaken")
                .withFallback(node.settings().config().getConfig("pekko.cluster")));
        ClusterSingleton.get(node)
                .init(SingletonActor.of(singleton.actor(0), "overtaken").withSettings(late));
        Overtaken.ACQUIRED.join();

        isolate(0);

        eventually(() -> {
            assertThat(singleton.most).hasValue(1);
            assertThat(singleton.now).isEmpty();
        });
    }

    @Test
    @Order(5)
    void aShutdownStopsOurSingletonGentlyAndHandsEverythingOver() {
        List<String> heard = new CopyOnWriteArrayList<>();
        var singleton = LeaderSingleton.of(
                        "gentle",
                        term -> Behaviors.<String>setup(context -> {
                            heard.add("started on "
                                    + NODES.stream()
                                            .map(ActorSystem::address)
                                            .toList()
                                            .indexOf(context.getSystem().address()));
                            return Behaviors.receiveMessage(message -> {
                                heard.add(message);
                                return Behaviors.stopped();
                            });
                        }))
                .withStopMessage("stop");
        singleton.start(NODES.get(0));
        eventually(() -> assertThat(heard).contains("started on 0"));
        eventually(() -> assertThat(answer(lease(0, "kept", "a").acquire())).contains(true));
        singleton.start(NODES.get(1));

        TestNodes.stop(NODES.get(0));

        eventually(() -> assertThat(heard).contains("started on 1"));
        assertThat(heard).containsSubsequence("started on 0", "stop", "started on 1");
        eventually(() -> assertThat(answer(lease(1, "kept", "b").acquire())).contains(true));
    }

    private static Lease lease(int node, String name, String owner) {
        return LeaseProvider.get(NODES.get(node)).getLease(name, "impatient", owner);
    }

    /** Nothing if the result is unknown. */
    private static Optional<Boolean> answer(CompletionStage<Boolean> call) {
        return call.handle((result, failure) -> Optional.ofNullable(result))
                .toCompletableFuture()
                .join();
    }

    private static void isolate(int index) {
        for (ActorSystem<Void> node : NODES) {
            if (!node.getWhenTerminated().toCompletableFuture().isDone()) {
                Switchboard.of(node)
                        .dropFramesTo(to -> index >= 0
                                && List.of(node.address(), to)
                                        .contains(NODES.get(index).address()));
            }
        }
    }
}
