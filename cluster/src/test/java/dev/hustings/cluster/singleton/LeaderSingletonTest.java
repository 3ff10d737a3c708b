package dev.hustings.cluster.singleton;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.cluster.leadership.Term;
import dev.hustings.cluster.leadership.TestVoters;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.input.BadInputException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 240, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LeaderSingletonTest {
    private record Handled(String message, int node, long token) {}

    private final List<Handled> handled = new CopyOnWriteArrayList<>();
    private final Set<Long> running = ConcurrentHashMap.newKeySet();
    private final LeaderSingleton<String> singleton = LeaderSingleton.of("s" + UUID.randomUUID(), this::recorder);
    private final TestVoters voters;

    LeaderSingletonTest(@TempDir Path data) {
        voters = new TestVoters(data).startAll();
    }

    @AfterEach
    void theActorStopsWithItsVoter() {
        voters.close();
        eventually(() -> assertThat(running).isEmpty());
    }

    @Test
    void movesWhenItsNodeIsCutOffAndEveryProxyFollows() {
        List<ActorRef<String>> proxies = IntStream.range(0, 3)
                .mapToObj(index -> singleton.start(voters.at(index)))
                .toList();
        Handled first = reach(proxies.get(0), "before");

        TestNodes.isolate(first.node());
        eventually(() -> assertThat(running).doesNotContain(first.token()));
        Handled second = reach(proxies.get((first.node() + 1) % 3), "during");
        TestNodes.heal();

        assertThat(second.token()).isGreaterThan(first.token());
        assertThat(reach(proxies.get(first.node()), "after").token()).isGreaterThanOrEqualTo(second.token());
    }

    @Test
    void aProxyKeepsMessagesUntilThereIsALeaderAndNeverLeadsItself() {
        ActorRef<String> proxy = singleton.proxy(voters.at(0));
        List.of("a", "b", "c").forEach(proxy::tell);

        singleton.start(voters.at(1));

        eventually(() -> assertThat(handled).extracting(Handled::message).containsExactly("a", "b", "c"));
        assertThat(handled).allMatch(one -> one.node() == 1);
        assertThatThrownBy(() -> singleton.start(voters.at(1)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("already");
    }

    @Test
    void anActorThatStopsByItselfIsStartedAgainInANewTerm() {
        ActorRef<String> proxy = singleton.start(voters.at(0));

        long stopped = reach(proxy, "stop").token();

        eventually(() -> assertThat(running).anyMatch(token -> token > stopped));
    }

    private Handled reach(ActorRef<String> proxy, String message) {
        eventually(() -> {
            proxy.tell(message);
            assertThat(handled).extracting(Handled::message).contains(message);
        });
        return handled.stream()
                .filter(one -> one.message().equals(message))
                .findFirst()
                .orElseThrow();
    }

    private Behavior<String> recorder(Term term) {
        running.add(term.token());
        return Behaviors.setup(context -> Behaviors.receive(String.class)
                .onAnyMessage(message -> {
                    boolean isNew =
                            handled.stream().noneMatch(one -> one.message().equals(message));
                    handled.add(new Handled(
                            message,
                            TestNodes.addresses().indexOf(context.getSystem().address()),
                            term.token()));
                    return message.equals("stop") && isNew ? Behaviors.stopped() : Behaviors.same();
                })
                .onSignal(PostStop.class, signal -> {
                    running.remove(term.token());
                    return Behaviors.same();
                })
                .build());
    }
}
