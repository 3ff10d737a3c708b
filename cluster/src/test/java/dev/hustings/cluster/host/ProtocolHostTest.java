package dev.hustings.cluster.host;

import static dev.hustings.cluster.node.TestNodes.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hustings.algorithm.Algorithm;
import dev.hustings.cluster.links.Switchboard;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.node.TestNodes;
import dev.hustings.election.ElectionResult;
import dev.hustings.engine.Stable;
import dev.hustings.input.BadInputException;
import dev.hustings.problem.Judge;
import dev.hustings.problem.Lineup;
import dev.hustings.problem.Problem;
import dev.hustings.protocol.Effects;
import dev.hustings.protocol.Input;
import dev.hustings.protocol.Protocol;
import dev.hustings.protocol.Self;
import dev.hustings.protocol.Timer;
import dev.hustings.topology.Port;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.pekko.actor.Address;
import org.apache.pekko.actor.typed.ActorSystem;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class ProtocolHostTest {
    record Say(Object what) implements Input {}

    record SaveAndSay(Object what) implements Input {}

    record Remind(String what, Duration after) implements Input, Timer {}

    record Started(int incarnation, Optional<Object> saved) {}

    /** Tells everyone what it is given, and outputs what it hears. */
    static final class Gossip implements Protocol<Boolean, Object, Object> {
        @Override
        public Boolean start(Self self, Effects<Object, Object> effects) {
            effects.output(new Started(self.incarnation(), self.saved(Object.class)));
            return true;
        }

        @Override
        public Boolean receive(Boolean state, Port from, Object message, Effects<Object, Object> effects) {
            effects.output(message);
            return state;
        }

        @Override
        public Boolean input(Boolean state, Input input, Effects<Object, Object> effects) {
            if (input instanceof Say say) {
                effects.sendToAll(say.what());
            } else if (input instanceof SaveAndSay say) {
                effects.save(say.what());
                effects.sendToAll(say.what());
            } else if (input instanceof Remind remind) {
                effects.setTimer(remind, remind.after());
            } else {
                throw new StackOverflowError("planted");
            }
            return state;
        }

        @Override
        public Boolean timerFired(Boolean state, Timer timer, Effects<Object, Object> effects) {
            effects.output(((Remind) timer).what());
            return state;
        }
    }

    private static final class Unjudged implements Problem<Object, ElectionResult> {
        @Override
        public Judge<Object, ElectionResult> judge(Lineup lineup) {
            throw new UnsupportedOperationException("a host judges nothing");
        }

        @Override
        public String goal() {
            return "talk";
        }
    }

    private static final Algorithm<?> GOSSIP = Algorithm.named("gossip", new Unjudged())
            .usesTimers()
            .option("volume", "how loud")
            .build(new Gossip());

    private static final class Member implements HostListener {
        final Queue<Object> heard = new ConcurrentLinkedQueue<>();
        final Queue<String> refusals = new ConcurrentLinkedQueue<>();
        final CompletableFuture<Started> started = new CompletableFuture<>();
        final CompletableFuture<Optional<Throwable>> stopped = new CompletableFuture<>();
        ProtocolHost host;

        @Override
        public void output(Object output) {
            if (output instanceof Started start) {
                started.complete(start);
            } else {
                heard.add(output);
            }
        }

        @Override
        public void refused(Address node, String why) {
            refusals.add(why);
        }

        @Override
        public void stopped(Optional<Throwable> cause) {
            stopped.complete(cause);
        }
    }

    private static class Memory implements Store {
        volatile Stable kept;

        @Override
        public Optional<Stable> load() {
            return Optional.ofNullable(kept);
        }

        @Override
        public void save(Stable stable) {
            kept = stable;
        }
    }

    private final List<ActorSystem<Void>> nodes = TestNodes.all();
    private final List<Member> members = new ArrayList<>();
    private String name;
    private Hosting pair;

    @BeforeEach
    void describe(TestInfo test) {
        name = test.getDisplayName();
        pair = Hosting.of(name, GOSSIP, TestNodes.addresses().subList(0, 2));
    }

    @AfterEach
    void close() {
        TestNodes.heal();
        members.forEach(member -> member.host.close().toCompletableFuture().join());
    }

    @Test
    void aBurstFarPastArterysQueueAndFrameArrivesOnceAndInOrderDespiteLoss() {
        var random = new Random(1);
        Switchboard.of(nodes.get(0)).dropFramesTo(node -> random.nextInt(10) == 0);
        Member sender = start(0, pair);
        Member receiver = start(1, pair);
        List<Object> burst = IntStream.range(0, 100_000)
                .<Object>mapToObj(i -> i % 20_000 == 0 ? "x".repeat(1_000_000) : i)
                .toList();

        burst.forEach(item -> sender.host.give(new Say(item)));

        eventually(() -> assertThat(sender.host.links().get(0))
                .matches(link -> link.sent() == burst.size() && link.depth() == 0));
        eventually(() -> assertThat(receiver.heard.size()).isEqualTo(burst.size()));
        assertThat(List.copyOf(receiver.heard).equals(burst)).isTrue();
        assertThat(sender.host.links().get(0).retransmissions()).isPositive();
    }

    @Test
    void timersFireInTheOrderInWhichTheyAreDueWithNoOtherMemberUp() {
        Member alone = start(0, pair);

        alone.host.give(new Remind("never", Duration.ofDays(400)));
        alone.host.give(new Remind("at once", Duration.ZERO));
        alone.host.give(new Remind("later", Duration.ofMillis(30)));

        eventually(() -> assertThat(alone.heard).containsExactly("at once", "later"));
        assertThat(alone.host.now()).isGreaterThanOrEqualTo(Duration.ofMillis(30));
    }

    @Test
    void nothingIsSentUntilTheSaveBeforeItIsComplete() {
        var mayFinish = new Semaphore(1);
        var slow = new Memory() {
            @Override
            public void save(Stable stable) {
                mayFinish.acquireUninterruptibly();
                super.save(stable);
            }
        };
        Member voter = start(0, pair.withStore(slow));
        Member other = start(1, pair);
        voter.host.give(new Say("hello"));
        eventually(() -> assertThat(other.heard).containsExactly("hello"));

        voter.host.give(new SaveAndSay("vote"));
        eventually(() -> assertThat(mayFinish.hasQueuedThreads()).isTrue());
        eventually(() -> assertThat(other.host.links().get(0).silence()).isGreaterThan(Duration.ofMillis(200)));
        assertThat(other.heard).containsExactly("hello");

        mayFinish.release();
        eventually(() -> assertThat(other.heard).containsExactly("hello", "vote"));
        assertThat(slow.kept.saved()).isEqualTo("vote");
    }

    @Test
    void aRestartedNodeGetsItsSaveAndANewIncarnationAndIsHeardAgain() {
        var store = new Memory();
        ActorSystem<Void> first = TestNodes.start(Nodes.ANY_LOCAL_PORT, "");
        Hosting hosting =
                Hosting.of(name, GOSSIP, List.of(first.address(), nodes.get(0).address()));
        Member steady = start(0, hosting);
        Member before = start(first, hosting.withStore(store));
        before.host.give(new SaveAndSay("vote"));
        eventually(() -> assertThat(steady.heard).containsExactly("vote"));
        TestNodes.stop(first);
        assertThat(before.stopped).isCompletedWithValue(Optional.empty());

        ActorSystem<Void> second = TestNodes.start(first.address(), "");
        try {
            Member after = start(second, hosting.withStore(store));
            after.host.give(new Say("back"));

            assertThat(after.started.join()).isEqualTo(new Started(1, Optional.of("vote")));
            eventually(() -> assertThat(steady.heard).containsExactly("vote", "back"));
            eventually(() -> assertThat(steady.host.links().get(0).restarts()).isEqualTo(1));
        } finally {
            second.terminate();
        }
    }

    @Test
    void aMemberThatLostItsStoreStopsBeforeItIsHeardHoweverOftenItTries() {
        Hosting strict = pair.refusingAmnesia();
        var store = new Memory();
        Member steady = start(0, strict);
        for (String life : List.of("first", "second")) {
            Member member = start(1, strict.withStore(store));
            member.host.give(new Say(life));
            eventually(() -> assertThat(steady.heard).contains(life));
            member.host.close().toCompletableFuture().join();
        }

        var empty = new Memory();
        for (int attempt = 0; attempt < 4; attempt++) {
            Member wiped = start(1, strict.withStore(empty));
            wiped.host.give(new Say("a second vote"));

            assertThat(wiped.stopped.join().orElseThrow()).hasMessageContaining("the store was wiped or replaced");
            wiped.host.close().toCompletableFuture().join();
        }
        assertThat(steady.heard).containsExactly("first", "second");
    }

    @Test
    void aCopyFromEarlierInTheSameLifeIsRefusedHoweverOftenItStarts() {
        Hosting strict = pair.refusingAmnesia();
        var store = new Memory();
        Member steady = start(0, strict);
        Member member = start(1, strict.withStore(store));
        member.host.give(new SaveAndSay("first vote"));
        eventually(() -> assertThat(steady.heard).contains("first vote"));
        Stable backup = store.kept;
        member.host.give(new SaveAndSay("second vote"));
        eventually(() -> assertThat(steady.heard).contains("second vote"));
        member.host.close().toCompletableFuture().join();

        store.kept = backup;
        for (int attempt = 0; attempt < 3; attempt++) {
            Member restored = start(1, strict.withStore(store));

            assertThat(restored.stopped.join().orElseThrow()).hasMessageContaining("the store was wiped or replaced");
            restored.host.close().toCompletableFuture().join();
        }
    }

    @Test
    void membersThatDisagreeOnTheProtocolRefuseEachOther() {
        Member quiet = start(0, pair);
        Member loud = start(1, Hosting.of(name, GOSSIP.with("volume", 11), pair.members()));
        loud.host.give(new Say("HELLO"));

        eventually(() -> assertThat(quiet.refusals)
                .singleElement()
                .asString()
                .contains("it runs gossip {volume=11}, but this node runs gossip;"));
        eventually(() -> assertThat(loud.host.links().get(0).refusal()).isPresent());
        assertThat(quiet.heard).isEmpty();
    }

    @Test
    void aNodeThatCountsItselfInIsToldWhyItIsRefusedAndTheOthersGoOn() {
        Member first = start(0, pair);
        Member second = start(1, pair);
        Member stranger = start(2, Hosting.of(name, GOSSIP, TestNodes.addresses()));

        eventually(() -> assertThat(stranger.refusals).hasSize(2).allMatch(why -> why.contains("the same members")));
        first.host.give(new Say("still here"));
        eventually(() -> assertThat(second.heard).containsExactly("still here"));
        assertThat(stranger.heard).isEmpty();
    }

    @Test
    void aMalformedFrameIsDroppedAndCounted() {
        Member sender = start(0, pair);
        Member receiver = start(1, pair);
        Switchboard board = Switchboard.of(nodes.get(1));
        long before = board.malformedFrames();

        for (Object junk :
                List.of(new byte[0], new byte[] {'H', 9, 0, 0, 0, 0}, new byte[] {'H', 1, 0, 0, 0, 1}, "x")) {
            nodes.get(0)
                    .classicSystem()
                    .actorSelection(nodes.get(1).address() + "/system/hustings")
                    .tell(junk, null);
        }
        sender.host.give(new Say("fine"));

        eventually(() -> assertThat(board.malformedFrames()).isEqualTo(before + 4));
        eventually(() -> assertThat(receiver.heard).containsExactly("fine"));
    }

    @Test
    void aBatchWithATypeThatOnlyTheSenderAdmitsIsDroppedAndTheLinkGoesOn() {
        Member sender = start(0, pair.withTypes(TimeUnit.class));
        Member receiver = start(1, pair);
        Switchboard board = Switchboard.of(nodes.get(1));
        long before = board.malformedFrames();

        sender.host.give(new Say(TimeUnit.DAYS));
        eventually(() -> assertThat(board.malformedFrames()).isEqualTo(before + 1));
        sender.host.give(new Say("fine"));

        eventually(() -> assertThat(receiver.heard).containsExactly("fine"));
    }

    @Test
    void anErrorInTheProtocolStopsTheHostButNotItsSystem() {
        Member broken = start(0, pair);

        broken.host.give(new Input() {});

        assertThat(broken.stopped.join()).containsInstanceOf(StackOverflowError.class);
        assertThat(start(0, pair).started.join().incarnation()).isZero();
    }

    @Test
    void badInputIsRefusedAtOnce() {
        start(0, pair);

        assertThatThrownBy(() -> start(0, pair)).hasMessageContaining("is running on this node already");
        assertThatThrownBy(() -> start(2, pair)).hasMessageContaining("is not among the members");
        assertThatThrownBy(() -> Nodes.start(nodes.get(0).address()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("cannot listen on 127.0.0.1:");
        assertThatThrownBy(() -> Nodes.parse("127.0.0.1")).hasMessageContaining("HOST:PORT");
    }

    private Member start(int node, Hosting hosting) {
        return start(nodes.get(node), hosting);
    }

    private Member start(ActorSystem<?> node, Hosting hosting) {
        var member = new Member();
        member.host = hosting.start(node, member);
        members.add(member);
        return member;
    }
}
