package dev.hustings.cluster.links;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hustings.cluster.links.Frame.Data;
import dev.hustings.cluster.links.Frame.Hello;
import dev.hustings.cluster.node.Nodes;
import dev.hustings.cluster.wire.Vocabulary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Two ends of a link, with the frames between them in the test's hands. */
class LinkTest {
    private static final Roster ROSTER = new Roster("test", "none", Nodes.parse("127.0.0.1:1,127.0.0.1:2"));
    private static final LinkSettings SMALL =
            new LinkSettings(Duration.ofMillis(100), 100, 1000, 10_000, 50_000, Duration.ofSeconds(10));

    private static final class End {
        final Link link;
        final List<byte[]> outgoing = new ArrayList<>();
        final List<Object> received = new ArrayList<>();

        End(int self, long incarnation, LinkSettings settings) {
            link = new Link(
                    new Endpoint(ROSTER, self, incarnation),
                    1 - self,
                    settings,
                    new Vocabulary(),
                    (to, frame) -> outgoing.add(frame));
        }

        void take(byte[] bytes) {
            Frame frame = Frame.parse(bytes);
            if (frame instanceof Hello hello) {
                link.greeted(hello);
            } else {
                received.addAll(link.accept((Data) frame));
            }
            link.flush();
        }

        void tick() {
            link.tick();
            link.flush();
        }

        List<byte[]> drain() {
            List<byte[]> frames = List.copyOf(outgoing);
            outgoing.clear();
            return frames;
        }
    }

    private final End a = new End(0, 100, SMALL);
    private final End b = new End(1, 200, SMALL);

    @Test
    void aLoneMessageLeavesAtOnceAndManyShareAFrame() {
        settle(a, b);

        a.link.send(1);
        a.link.flush();
        assertThat(a.outgoing).hasSize(1);
        IntStream.range(2, 20).forEach(a.link::send);
        a.link.flush();
        assertThat(a.outgoing).hasSize(2);
        a.drain().forEach(b::take);
        assertThat(b.received).hasSize(19);
    }

    @Test
    void aLargeMessageIsSplitAndAtMostAWindowIsInFlight() {
        settle(a, b);
        String large = "x".repeat(9000);

        a.link.send(large);
        a.link.flush();

        assertThat(a.outgoing).hasSize(10).allMatch(frame -> frame.length < 200);
        settle(a, b);
        assertThat(b.received).containsExactly(large);
        assertThat(a.link.metrics().depth()).isZero();
        assertThat(a.link.metrics().retransmissions()).isZero();
    }

    @Test
    void deliversAllOnceInOrderThroughLossDuplicatesAndReordering() {
        for (int seed = 0; seed < 200; seed++) {
            var random = new Random(seed);
            List<End> ends = List.of(new End(0, 100, SMALL.neverGivingUp()), new End(1, 200, SMALL.neverGivingUp()));
            List<List<Object>> sent = List.of(new ArrayList<>(), new ArrayList<>());
            for (int step = 0; step < 1000; step++) {
                int side = random.nextInt(2);
                End from = ends.get(side);
                if (random.nextInt(10) == 0) {
                    from.tick();
                } else if (random.nextInt(4) == 0 || from.outgoing.isEmpty()) {
                    sent.get(side).add(step + "x".repeat(random.nextInt(8) == 0 ? 300 : 0));
                    from.link.send(sent.get(side).get(sent.get(side).size() - 1));
                } else {
                    int which = random.nextInt(Math.min(3, from.outgoing.size()));
                    byte[] frame = random.nextInt(10) == 0 ? from.outgoing.get(which) : from.outgoing.remove(which);
                    if (random.nextInt(5) > 0) {
                        ends.get(1 - side).take(frame);
                    }
                }
            }
            settle(ends.get(0), ends.get(1));

            assertThat(ends.get(1).received).as("seed %d", seed).isEqualTo(sent.get(0));
            assertThat(ends.get(0).received).as("seed %d", seed).isEqualTo(sent.get(1));
            assertThat(ends.get(0).link.metrics().retransmissions()).isPositive();
        }
    }

    @Test
    void aHeartbeatRevealsTheLossOfTheLastFrame() {
        settle(a, b);
        a.link.send("last");
        a.link.flush();
        a.drain();

        settle(a, b);

        assertThat(b.received).containsExactly("last");
        assertThat(a.link.metrics().retransmissions()).isEqualTo(1);
    }

    @Test
    void memoryStaysBoundedWhileThePeerIsDownAndTheLinkThenGoesOn() {
        settle(a, b);
        a.link.send("y".repeat(5000));
        a.link.flush();
        a.drain().forEach(b::take);
        b.drain();

        for (int i = 0; i < 100_000; i++) {
            a.link.send(i);
            a.link.flush();
            a.drain();
            assertThat(a.link.metrics().depthBytes()).isLessThan(SMALL.backlog() + 100);
        }
        settle(a, b);

        long discarded = a.link.metrics().discarded();
        assertThat(discarded).isPositive();
        assertThat(b.received)
                .isEqualTo(IntStream.range((int) discarded - 1, 100_000).boxed().toList());
    }

    @Test
    void aPartitionLongerThanEveryLimitHealsWithoutARestart() {
        settle(a, b);
        a.link.send("stale");
        for (int tick = 0; tick < 3000; tick++) {
            a.tick();
            b.tick();
        }
        assertThat(a.drain()).hasSizeLessThan(1300);
        b.drain();

        settle(a, b);
        a.link.send("fresh");
        settle(a, b);

        assertThat(b.received).containsExactly("fresh");
        assertThat(a.link.metrics().discarded()).isEqualTo(1);
    }

    @Test
    void aRestartedPeerStartsAfreshAndItsOldFramesCountForNothing() {
        a.tick();
        a.drain().forEach(b::take);
        List<byte[]> old = new ArrayList<>(b.outgoing);
        settle(a, b);
        b.link.send("from the dead");
        b.tick();
        old.addAll(b.drain());
        a.link.send("to the dead");
        a.link.flush();
        List<byte[]> toOld = a.drain();

        var reborn = new End(1, 50, SMALL);
        settle(a, reborn);
        old.forEach(a::take);
        toOld.forEach(reborn::take);
        reborn.link.send("hello");
        a.link.send("welcome");
        settle(a, reborn);

        assertThat(a.received).containsExactly("hello");
        assertThat(reborn.received).containsExactly("welcome");
        assertThat(a.link.metrics().restarts()).isEqualTo(1);
    }

    private static void settle(End one, End other) {
        for (int tick = 0; tick < 10; tick++) {
            one.tick();
            other.tick();
            while (!one.outgoing.isEmpty() || !other.outgoing.isEmpty()) {
                one.drain().forEach(other::take);
                other.drain().forEach(one::take);
            }
        }
    }
}
